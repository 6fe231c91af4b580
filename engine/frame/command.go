package frame

import "rubble/engine/world"

// Command is something that a window asks of the scenario. It is applied between two frames.
type Command interface{ command() }

type (
	// TogglePause pauses a running scenario and resumes a paused one.
	TogglePause struct{}
	// StepOnce pauses the scenario and runs one frame.
	StepOnce struct{}
	// Restart starts the scenario again.
	Restart struct{}
	// Key is a key going down or up.
	Key struct {
		Name string
		Down bool
	}
	// Click is a click into the scene along a ray; Dir has length 1.
	Click struct{ From, Dir world.Vec3 }
	// MoveCamera tells where the user has put the camera.
	MoveCamera struct{ Camera Camera }
	// HoldWorker stops a worker, "collisions" or "movement", at its next point.
	HoldWorker struct{ Worker string }
	// AdvanceWorker holds a worker and lets it go on to its next point.
	AdvanceWorker struct{ Worker string }
	// ReleaseWorker lets a held worker run freely again.
	ReleaseWorker struct{ Worker string }
)

func (TogglePause) command()   {}
func (StepOnce) command()      {}
func (Restart) command()       {}
func (Key) command()           {}
func (Click) command()         {}
func (MoveCamera) command()    {}
func (HoldWorker) command()    {}
func (AdvanceWorker) command() {}
func (ReleaseWorker) command() {}
