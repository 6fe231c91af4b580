// Package frame is what there is to show, and the link that carries it from the goroutine that owns
// a scenario to the thread that owns GL. It needs no cgo.
package frame

import (
	"cmp"
	"slices"
	"time"

	"rubble/engine/camera"
	"rubble/engine/world"
)

// TimelineSpan is how far back the lanes of a frame go.
const TimelineSpan = 2 * time.Second

// Body is one body as it is drawn.
type Body struct {
	Pos       [3]float32
	Radius    float32
	Turn      [4]float32 // orientation, a unit quaternion: x, y, z, w
	Vel       [3]float32
	Mass      float32
	Attribute float32 // the one that the Look names
	ID        world.ID
	Color     world.Color
	Fixed     bool
	Glow      bool
	Worker    uint8 // which of the movement worker's threads moved it last
	Writer    uint8 // 1 more than the index in Frame.Writers of the thread that wrote it last, or 0
}

// Tie is a rod, a rope or a spring as it is drawn.
type Tie struct {
	From, To world.Vec3
	Length   float64 // at rest
	Radius   float64 // of the smaller body
	Kind     world.LinkKind
	Color    world.Color
	Anchored bool // To is a fixed point
}

// WorkerStatus is what the window tells of one worker.
type WorkerStatus struct {
	Signals, Passes uint64
	LostSignals     uint64
	PassMs          float64
	Hold            Hold
}

// Frame is a snapshot of a run. It shares no memory with the simulation.
type Frame struct {
	// The simulation fills these.
	Bodies     []Body
	Labels     []Label
	Ties       []Tie
	Walls      []Wall
	Space      world.Space
	Threads    world.Threads
	Number     uint64 // steps completed
	Time       float64
	Hits       uint64 // since the start
	StepMs     float64
	Collisions WorkerStatus
	Movement   WorkerStatus
	Races      Races
	Deadlock   Deadlock      // the latest, if any
	Now        time.Duration // on the clock of the marks
	Timeline   []Lane        // the last TimelineSpan

	// The scenario fills these.
	Title  string
	Path   string // of its file, or "" for one that is built in
	Look   Look
	Camera camera.Camera
	// CameraEdits counts the script's changes to Camera. A window keeps its user's view until it rises.
	CameraEdits uint64
	FrameMs     float64
	Paused      bool
	Reloads     int
	HUD         []string
	Sketch      Sketch
	Input       Input
	Stepping    Stepping
	Past        Past
	Preview     Preview
	Writers     []string // the script's threads, by their colours; only under ByWriter
	Lesson      Lesson
	Outcomes    []Outcome
	Caveats     []string // what this machine cannot show
	Error       string   // the script error in force, beginning "file:line:"; it may have several lines

	// Each of these holds the whole of its bounded history, so a window that skips frames loses nothing and needs
	// to keep nothing. The slices are shared between frames and never changed once made: only read them.
	Controls   []Control   // in order, those of one group together
	Plots      []Plot      // the script's, in order of first use
	Energy     Plot        // kinetic
	FrameTimes Plot        // in ms
	Histograms []Histogram // in order of first use
	Console    []Line      // oldest first
	Notices    []Line      // short, to show for a moment each; they are in Console too
	Names      []string    // for the prompt to complete, sorted: "spawn", "math.sin", ".pos" of any value, "world{dt" in a call
	Catalog    []Listing   // scenarios, then lessons in the order to take them

	// While a param is compared, this frame is of its first value. The bodies of all have the first's ids.
	Compared string  // the param, or ""
	Label    string  // of this run among them, as in "bounce = 0.5"
	Copies   []Frame // for the other values

	Flashes       []Flash // oldest first
	KineticEnergy float64
	Selected      Selection
	TimeScale     float64       // 1 is the world's pace, and less is slow motion
	Period        time.Duration // from this frame until the next is due
	Unsaved       []string      // the tuning that SaveParams has yet to write, a line for each control
	ParamsPath    string        // where SaveParams writes
	NamedKeys     string        // the characters that the script's on_key may wait for
	Opened        int           // rises when another scenario takes the window over
	Heard         uint64        // how many commands the scenario had taken from the Link
}

// Selection is the body that the user inspects. Its ID is 0 if there is none.
type Selection struct {
	ID              world.ID
	Pos, Vel, Spin  world.Vec3
	Radius, Mass    float64
	Tag, Material   string
	Label           string
	Fixed, Attracts bool
	Data            string // the script's own values, as the console shows them; "" if there are none
	Followed        bool   // by the camera
	Grabbed         bool   // by the pointer
}

// A frame holds the flashes of the last FlashSteps steps, and MostFlashes at most.
const (
	FlashSteps  = 20
	MostFlashes = 320
)

// Flash is a recent hit between two bodies. Of a step with many, only the hardest are kept.
type Flash struct {
	Pos      [3]float32 // where they touched
	Radius   float32    // of the smaller body
	Strength float32    // 0 to 1: the closing speed, against what is usual in this run
	Age      float32    // 0 in the step of the hit, and nearly 1 when it is last seen
}

// Run returns the frame itself for 0, and else one of its Copies.
func (f *Frame) Run(index int) *Frame {
	if index < 1 || index > len(f.Copies) {
		return f
	}
	return &f.Copies[index-1]
}

// Find returns the body with that id, or nil.
func (f *Frame) Find(id world.ID) *Body {
	if i, found := slices.BinarySearchFunc(f.Bodies, id, func(b Body, id world.ID) int { return cmp.Compare(b.ID, id) }); found {
		return &f.Bodies[i]
	}
	return nil
}
