package user

import (
	"rubble/engine/frame"
	"rubble/engine/world"
)

// Shifted returns a command for a run in which the same bodies have ids that are higher by so much.
func Shifted(command frame.Command, by world.ID) frame.Command {
	switch command := command.(type) {
	case frame.EditBody:
		command.Body += by
		return command
	case frame.Grab:
		return frame.Grab{Body: command.Body + by}
	case frame.Select:
		return frame.Select{Body: ShiftedID(command.Body, by)}
	case frame.Follow:
		return frame.Follow{Body: ShiftedID(command.Body, by)}
	case frame.MoveCamera:
		command.Camera.Follow = ShiftedID(command.Camera.Follow, by)
		return command
	}
	return command
}

// ShiftedID leaves the 0 that stands for no body.
func ShiftedID(id, by world.ID) world.ID {
	if id == 0 {
		return 0
	}
	return id + by
}
