package viewer

import (
	"rubble/engine/frame"
	"rubble/engine/world"
)

// choice is the selected body and the followed one. It runs ahead of the frames, since the next key may come before
// the scenario has heard of the last.
type choice struct {
	selected, followed world.ID
	madeBy             uint64 // the number of the last command that changed it
}

// note takes in a command that has been sent, and its number.
func (c *choice) note(command frame.Command, number uint64) {
	switch command := command.(type) {
	case frame.Select:
		c.selected, c.madeBy = command.Body, number
	case frame.Grab:
		c.selected, c.madeBy = command.Body, number
	case frame.Follow:
		c.followed, c.madeBy = command.Body, number
	}
}

// track takes over what a frame says, unless the frame is older than the choice.
func (c *choice) track(f *frame.Frame) {
	if f.Heard >= c.madeBy {
		c.selected, c.followed = f.Selected.ID, f.Camera.Follow
	}
}

// toggleFollowing returns the command that has the camera move with the selected body, or stop doing so.
func (c *choice) toggleFollowing() frame.Follow {
	if c.followed == c.selected {
		return frame.Follow{}
	}
	return frame.Follow{Body: c.selected}
}
