package frame

import (
	"rubble/engine/camera"
	"rubble/engine/world"
)

// The range of SetTimeScale.
const (
	SlowestTime = 1.0 / 64
	FastestTime = 8
)

// Command is something that a window asks of the scenario. It is applied between two frames.
type Command interface{ command() }

type (
	// TogglePause pauses a running scenario and resumes a paused one.
	TogglePause struct{}
	// StepOnce pauses the scenario and runs one frame. After a seek, and until a change, it goes to the next kept one.
	StepOnce struct{}
	// SeekTime pauses the scenario at the kept frame that is nearest to a time. Later ones stay kept until a frame runs.
	SeekTime struct{ Time float64 }
	// SeekFrame is SeekTime to so many frames ahead, or back if that is negative.
	SeekFrame struct{ By int }
	// Restart starts the scenario again.
	Restart struct{}
	// Key is a key going down or up.
	Key struct {
		Name string
		Down bool
	}
	// Click is a click into the scene along a ray; Dir has length 1.
	Click struct{ From, Dir world.Vec3 }
	// Pointer tells the ray under the pointer, and whether the left button is down on the scene.
	Pointer struct {
		From, Dir world.Vec3
		Down      bool
	}
	// ScriptDrag is a phase of a drag that the script has taken.
	ScriptDrag struct {
		Phase     string
		From, Dir world.Vec3
	}
	// MoveCamera tells where the user has put the camera.
	MoveCamera struct{ Camera camera.Camera }
	// HoldWorker pauses a worker, "collisions" or "movement", at its next point. The window never sends it.
	HoldWorker struct{ Worker string }
	// AdvanceWorker holds a worker and lets it go on to its next point.
	AdvanceWorker struct{ Worker string }
	// ReleaseWorker lets a held worker run freely again.
	ReleaseWorker struct{ Worker string }
	// BreakDeadlock lets the watchdog break a deadlock that AdvanceWorker has made.
	BreakDeadlock struct{}

	// Watch puts one of the Subjects in the stepping view. An explored function starts before the first step of a schedule:
	// that given, or else its failing one. An empty Subject puts the function away.
	Watch struct{ Subject, Schedule string }
	// HoldThreads stops the real threads on show before their next steps, or lets them run.
	HoldThreads struct{ On bool }
	// StepThread lets a thread on show take a step, in one of the Ways of its Column.
	StepThread struct {
		Thread string
		Way    int
	}
	// SeekStep goes so many steps forward, or back if that is negative.
	SeekStep struct{ By int }
	// PlayOrder lets an explored function's order go on by itself, or stops it.
	PlayOrder struct{ On bool }

	// SetControl gives the named Control a value. One that is refused makes a notice and changes nothing.
	// A slider may send one for every move of the pointer.
	SetControl struct{ Name, Value string }
	// ResetControl takes the named Control back to its Default. An empty name resets all that are tuned.
	ResetControl struct{ Name string }
	// Compare restarts the run beside copies of it: one for each of a param's Values, which have commas between them.
	// Without a Name it drops the copies.
	Compare struct{ Name, Values string }
	// SaveParams writes the tuned controls to Frame.ParamsPath.
	SaveParams struct{}
	// SaveCheckpoint writes the run to SCENARIO.checkpoint.
	SaveCheckpoint struct{}
	// LoadCheckpoint goes on from that file. If that fails, the run goes on as it was.
	LoadCheckpoint struct{}
	// Evaluate runs a line of Lua in the scenario. The line and its result appear in Frame.Console.
	Evaluate struct{ Line string }
	// Select picks the body for Frame.Selected; 0 is none.
	Select struct{ Body world.ID }
	// EditBody gives a field of a body a value, as a person types it. One that is refused makes a notice.
	EditBody struct {
		Body         world.ID
		Field, Value string
	}
	// Follow makes the camera move with a body; 0 is none.
	Follow struct{ Body world.ID }
	// Grab takes hold of a body, and selects it. It stays where it is until a Drag.
	Grab struct{ Body world.ID }
	// Drag says where the centre of the grabbed body is to be.
	Drag struct{ To world.Vec3 }
	// Throw lets the grabbed body go, with the pointer's velocity in lengths per second of real time.
	Throw struct{ Velocity world.Vec3 }
	// Open replaces the scenario with a Listing's Name or the path of a .lua file. If that fails, the old one runs on.
	Open struct {
		Name          string
		DiscardTuning bool // the user has chosen to lose Frame.Unsaved
	}
	// SetTimeScale paces the frames at this multiple of the world's pace, from SlowestTime to FastestTime.
	// The steps stay the same.
	SetTimeScale struct{ Scale float64 }
)

func (TogglePause) command()    {}
func (StepOnce) command()       {}
func (Restart) command()        {}
func (Key) command()            {}
func (Click) command()          {}
func (Pointer) command()        {}
func (ScriptDrag) command()     {}
func (EditBody) command()       {}
func (MoveCamera) command()     {}
func (HoldWorker) command()     {}
func (AdvanceWorker) command()  {}
func (ReleaseWorker) command()  {}
func (BreakDeadlock) command()  {}
func (Watch) command()          {}
func (HoldThreads) command()    {}
func (StepThread) command()     {}
func (SeekStep) command()       {}
func (PlayOrder) command()      {}
func (SetControl) command()     {}
func (ResetControl) command()   {}
func (SaveParams) command()     {}
func (Evaluate) command()       {}
func (Select) command()         {}
func (Follow) command()         {}
func (Grab) command()           {}
func (Drag) command()           {}
func (Throw) command()          {}
func (Open) command()           {}
func (SetTimeScale) command()   {}
func (SaveCheckpoint) command() {}
func (LoadCheckpoint) command() {}
func (SeekTime) command()       {}
func (SeekFrame) command()      {}
func (Compare) command()        {}
