package world

// ID names a body. IDs count up from 1 in order of creation and are never reused; 0 is no body.
type ID uint64

// Color is sRGB. The zero value, with A = 0, leaves the choice to the renderer.
type Color struct{ R, G, B, A uint8 }

// Body is a copy of one solid sphere's values.
type Body struct {
	ID       ID // set by the simulation
	Pos      Vec3
	Vel      Vec3
	Spin     Vec3 // angular velocity
	Radius   float64
	Mass     float64
	Fixed    bool // never moves: its velocity stays zero
	Attracts bool // pulls on all others
	Color    Color
	Tag      string
	Material string
	Label    string // shown beside it
	Glow     bool   // it shines
}

// Validate says what is wrong with the body's numbers, if anything.
func (b *Body) Validate() error {
	switch {
	case !b.Pos.InRange():
		return vectorError("pos", b.Pos)
	case !b.Vel.InRange():
		return vectorError("vel", b.Vel)
	case !b.Spin.InRange():
		return vectorError("spin", b.Spin)
	}
	if err := checkPositive("radius", b.Radius); err != nil {
		return err
	}
	return checkPositive("mass", b.Mass)
}

// Push changes the velocity by an impulse.
func (b *Body) Push(impulse Vec3) {
	inverse := 1 / b.Mass
	b.Vel = b.Vel.Add(Vec3{float64(impulse.X * inverse), float64(impulse.Y * inverse), float64(impulse.Z * inverse)})
}

// Hit is one bounce or merge, between two bodies or between a body and a wall.
type Hit struct {
	A, B    ID      // B is 0 for a wall; in a merge A is the survivor
	Time    float64 // since the start of the run
	Point   Vec3
	Normal  Vec3    // from A to B, or from A into the wall
	Speed   float64 // closing speed along Normal
	Impulse float64 // along Normal
	Merged  bool
	Wall    WallID // if B is 0; itself 0 for the box
}
