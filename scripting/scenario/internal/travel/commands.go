package travel

import (
	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/history"
)

// ChangeBy returns what a command does to the run's past.
func ChangeBy(command frame.Command) history.Change {
	switch command.(type) {
	case frame.TogglePause, frame.StepOnce, frame.SetTimeScale, frame.Select, frame.SaveParams, frame.SaveCheckpoint:
		return history.Unchanged
	case frame.SeekTime, frame.SeekFrame:
		return history.Unchanged
	case frame.MoveCamera, frame.Follow, frame.Pointer:
		return history.Viewed
	case frame.SetControl, frame.Drag, frame.ScriptDrag:
		return history.Gesture
	}
	return history.Changed
}

// JoinSeeks makes one of several seeks in a row, as a drag sends them faster than they are carried out.
func JoinSeeks(commands []frame.Command) (joined []frame.Command) {
	for _, command := range commands {
		last := len(joined) - 1
		if last < 0 {
			joined = append(joined, command)
			continue
		}
		_, wasTime := joined[last].(frame.SeekTime)
		_, isTime := command.(frame.SeekTime)
		before, wasFrames := joined[last].(frame.SeekFrame)
		now, isFrames := command.(frame.SeekFrame)
		switch {
		case wasTime && isTime:
			joined[last] = command
		case wasFrames && isFrames && (before.By < 0) == (now.By < 0):
			joined[last] = frame.SeekFrame{By: before.By + now.By}
		default:
			joined = append(joined, command)
		}
	}
	return joined
}
