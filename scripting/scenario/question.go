package scenario

import (
	"slices"

	"rubble/engine/frame"
)

// question pauses a lesson while its window asks for the prediction, since what the run prints would give the answer
// away. The window resumes it.
type question struct {
	asked  bool
	opened int // session.opened, when it was asked
}

// pauseFor adds the pause to the user's inputs, so that a recording holds it. A run with a limit of frames is left to end.
func (q *question) pauseFor(s *session, o *Options, arrived *input) {
	if o.Link == nil || o.Frames > 0 || o.Replay != nil || q.asked && q.opened == s.opened || s.Run.Lesson().Predict == "" {
		return
	}
	q.asked, q.opened = true, s.opened
	if !s.Playback.Paused {
		arrived.commands = slices.Insert(arrived.commands, 0, frame.Command(frame.TogglePause{}))
	}
}
