package scenario

import (
	"slices"

	"rubble/engine/frame"
)

// input is everything that reaches a run from outside between two frames, as plain values.
type input struct {
	saved        bool // a file of the scenario
	threadsSaved bool
	commands     []frame.Command
}

func (in input) isEmpty() bool { return !in.saved && !in.threadsSaved && len(in.commands) == 0 }

// isUrgent reports whether an input may be the user's way out of a slow frame. A move of the camera is not: it would
// keep a step that is merely long from ever ending.
func (in input) isUrgent() bool {
	return in.saved || in.threadsSaved || slices.ContainsFunc(in.commands, func(command frame.Command) bool {
		switch command.(type) {
		case frame.TogglePause, frame.Restart, frame.Open, frame.SetControl, frame.ResetControl, frame.SaveParams, frame.Evaluate,
			frame.LoadCheckpoint, frame.SeekTime, frame.SeekFrame, frame.Compare:
			return true
		}
		return false
	})
}

// seesParams reports whether the controls that were set before a command must be in force when it is carried out.
func seesParams(command frame.Command) bool {
	switch command.(type) {
	case frame.SetControl, frame.MoveCamera, frame.Drag, frame.Pointer, frame.Select, frame.Follow, frame.SetTimeScale:
		return false
	}
	return true
}

// holdBackSliders takes out the commands that can wait for the next frame. A slider sends values faster than
// frames pass, and each may cost a reload.
func holdBackSliders(commands []frame.Command) (now, later []frame.Command) {
	if slices.ContainsFunc(commands, seesParams) {
		return commands, nil
	}
	for _, command := range commands {
		if _, isSet := command.(frame.SetControl); isSet {
			later = append(later, command)
		} else {
			now = append(now, command)
		}
	}
	return now, later
}
