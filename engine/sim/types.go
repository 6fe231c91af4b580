package sim

import (
	"rubble/engine/frame"
	"rubble/engine/physics"
	"rubble/engine/physics/broad"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// The values that a Sim takes and gives. They are documented where they are defined.
type (
	Vec3         = world.Vec3         // a point or a direction
	ID           = world.ID           // names a body
	Body         = world.Body         // a copy of one body's values
	Link         = world.Link         // a copy of the values of a rod, a rope or a spring
	LinkID       = world.LinkID       // names a link
	Color        = world.Color        // a body's colour
	Hit          = world.Hit          // a bounce or a merge
	Settings     = world.Settings     // all that can be tuned
	Space        = world.Space        // the box, gravity and the step
	Responses    = world.Responses    // what hits do
	Response     = world.Response     // what a hit does to one pair of materials
	MaterialPair = world.MaterialPair // two materials
	Curve        = world.Curve        // restitution as a function of speed
	Collisions   = world.Collisions   // which pairs are tested, and how
	Threads      = world.Threads      // who does the work
	Worker       = world.Worker       // one worker's throttle and placement
	Viewpoint    = world.Viewpoint    // the camera, as the physics sees it
	Force        = physics.Force      // acts on every body
	Races        = frame.Races        // what has gone wrong between threads
	Lane         = lab.Lane           // what one thread has done
	Deadlock     = lab.Deadlock       // threads that wait for each other
	Wait         = lab.Wait           // one of those
	Point        = lab.Point          // where a worker can be paused
	Hold         = frame.Hold         // where it stands
	Batch        = physics.Batch      // some bodies for a Force
	Attribute    = world.Attribute    // a number that every body has
	Shortfall    = lab.Shortfall      // a time for which a lane's thread was ready, but off its core
)

// CrowdError is the error of a step in which too many bodies overlap. That step has missed hits.
type CrowdError = broad.CrowdError

// The types of the words that the settings take.
type (
	Boundary = world.Boundary // what happens at the faces of the box
	Kind     = world.Kind     // what two bodies do when they meet
	LinkKind = world.LinkKind // how a link holds its ends
	Search   = world.Search   // how pairs are found
	Rule     = world.Rule     // what decides whether a pair hits
	Mode     = world.Mode     // how the main loop and the workers share a frame
	Sync     = world.Sync     // how the bodies are synchronised in async mode
	Fault    = world.Fault    // a defect to teach from
	Blend    = world.Blend    // what a merge makes of an attribute
)

// The words that the settings take.
const (
	Reflect  = world.Reflect
	Wrap     = world.Wrap
	Open     = world.Open
	Bounce   = world.Bounce
	Merge    = world.Merge
	Ignore   = world.Ignore
	Rod      = world.Rod
	Rope     = world.Rope
	Spring   = world.Spring
	Keep     = world.Keep
	Sum      = world.Sum
	Mean     = world.Mean
	Grid     = world.Grid
	AllPairs = world.AllPairs
	Swept    = world.Swept
	Classic  = world.Classic
	Lockstep = world.Lockstep
	Async    = world.Async
	Inline   = world.Inline
	NoSync   = world.NoSync
	Mutex    = world.Mutex
	PerBody  = world.PerBody
	Snapshot = world.Snapshot

	TornWrite        = world.TornWrite
	LockOrder        = world.LockOrder
	SignalFirst      = world.SignalFirst
	CheckBeforeReset = world.CheckBeforeReset
	SpinWait         = world.SpinWait
	StaticSplit      = world.StaticSplit
	FalseSharing     = world.FalseSharing
)

// DefaultSettings returns an elastic world in a reflecting box of 100, stepped in lockstep at 60 Hz.
func DefaultSettings() Settings { return world.DefaultSettings() }
