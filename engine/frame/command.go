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
)

func (TogglePause) command() {}
func (StepOnce) command()    {}
func (Restart) command()     {}
func (Key) command()         {}
func (Click) command()       {}
func (MoveCamera) command()  {}
