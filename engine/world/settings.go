package world

// Settings is everything that can be tuned while a simulation runs.
type Settings struct {
	Space      Space
	Responses  Responses
	Collisions Collisions
	Threads    Threads
}

// DefaultSettings returns an elastic world in a reflecting box of 100, stepped in lockstep at 60 Hz.
func DefaultSettings() Settings {
	return Settings{
		Space:      Space{Size: Vec3{100, 100, 100}, Boundary: Reflect, G: 1, Dt: 1.0 / 60},
		Responses:  Responses{Default: Response{Kind: Bounce, Restitution: 1}, WallRestitution: 1},
		Collisions: Collisions{Search: Grid, Rule: Swept},
		Threads:    DefaultThreads(),
	}
}

// Boundary says what happens at the faces of the box.
type Boundary string

// The boundaries.
const (
	Reflect Boundary = "reflect"
	Wrap    Boundary = "wrap"
	Open    Boundary = "open"
)

// Space is the box, the fields in it and the step.
type Space struct {
	Size        Vec3 // full extent of a box centred on the origin
	Boundary    Boundary
	Gravity     Vec3    // uniform acceleration
	G           float64 // gravitational constant
	SelfGravity bool    // every body attracts
	Dt          float64
	Flat        bool // bodies stay at z = 0, and the z of Size and Gravity is ignored
}

// Kind says what two bodies do when they meet.
type Kind string

// The kinds of response.
const (
	Bounce Kind = "bounce"
	Merge  Kind = "merge"
	Ignore Kind = "ignore"
)

// Curve gives restitution as a function of the closing speed. Its result is clamped to 0..1.
type Curve struct {
	At func(speed float64) (float64, error)
	// Concurrent says that workers may call At, several at once. Otherwise only the goroutine
	// that steps calls it, which async mode cannot do.
	Concurrent bool
}

// Response is how a pair of bodies answers a hit.
type Response struct {
	Kind        Kind
	Restitution float64
	Curve       *Curve // replaces Restitution when set
	Friction    float64
	Rolling     float64 // the most torque against rolling, over the smaller radius and the normal force
	// Against a wall of one of a pair's materials, these let the defaults for walls stand: a bounce, and WallRestitution.
	WallKeepsKind, WallKeepsRestitution bool
}

// Turns reports whether a hit or a contact can change a spin.
func (r *Response) Turns() bool { return r.Friction > 0 || r.Rolling > 0 }

// MaterialPair names two materials. Their order does not matter.
type MaterialPair [2]string

// Responses holds the response for every pair of materials. Walls take Default's friction and rolling,
// unless Between names their material. They cannot merge, and bounce instead.
type Responses struct {
	Default         Response
	Between         map[MaterialPair]Response
	WallRestitution float64
}

// Search is the way that pairs are found.
type Search string

// The searches.
const (
	Grid     Search = "grid"
	AllPairs Search = "all_pairs"
)

// Rule is the test that decides whether a pair hits.
type Rule string

// The rules.
const (
	Swept   Rule = "swept"
	Classic Rule = "classic"
)

// Collisions says which pairs are tested, and how.
type Collisions struct {
	Search      Search
	Rule        Rule
	VisibleOnly bool    // pass over bodies behind the viewpoint
	Range       float64 // half-width of the tested cube around the viewpoint; 0 is no limit
}

// Viewpoint is as much of the camera as VisibleOnly and Range need.
type Viewpoint struct{ Position, Direction Vec3 }
