package scenario

import (
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
)

// action is what the loop is to do in one turn.
type action int

const (
	idle          action = iota // nothing
	applyInput                  // apply the input, and run no frame
	applyAndFrame               // apply the input, and run a frame if the session is running
	endLoop
)

// inputs is where the loop gets what it applies: from the user, from the user while recording, or from a recording.
type inputs interface {
	// next takes from what has arrived from the user, and returns what to do. Due is whether it is time for a frame.
	next(s *session, arrived *input, due bool) (input, action)
	// playing reports whether frames will pass if the user does nothing more.
	playing(s *session) bool
	// view returns the pace and the camera that the user has. It leaves the run as it is.
	view(s *session) (stage.Playback, run.Camera)

	// beforeAsyncStep is called at the last moment at which an async run is still deterministic.
	beforeAsyncStep(s *session) error
	// plannedCut returns where the coming frame must break off, or nil. noteCut is told where one did.
	plannedCut() *recording.Cut
	noteCut(recording.Cut)
	// stopsAfter reports whether the loop is to end early, after so many frames.
	stopsAfter(frames int) bool
	// goesOnAfterQuit reports whether the script's call of quit is to be passed over.
	goesOnAfterQuit() bool
	// callsFinish reports whether a loop that has ended without an error is to call the hook finish.
	callsFinish(cancelled bool) bool
	// end is told how the run ended. After a panic only close is called.
	end(s *session, err error, inFinish bool)
	close()
}

// connect returns a new session and its inputs, live, recording or replaying as the options ask.
// For a replay it replaces options.
func connect(o *Options) (*session, inputs, error) {
	var from inputs = liveInputs{}
	var m machine.Machine = machine.Live{}
	window := o.Link != nil
	switch {
	case o.Replay != nil:
		from, m, window = o.Replay.begin(o), o.Replay.player, o.Replay.recorded.Header.Window
	case o.Record != nil && (o.ThreadSettings != "" || o.Mode == world.Async):
		return nil, nil, errAsyncRecording
	case o.Record != nil:
		recorder := machine.NewRecorder(o.header())
		from, m = &recordedInputs{recorder: recorder, deliver: o.Record}, recorder
	}
	s, err := newSession(*o, m, window)
	return s, from, err
}

// liveInputs passes on what the user does.
type liveInputs struct{}

func (liveInputs) next(s *session, arrived *input, due bool) (input, action) {
	in := *arrived
	*arrived = input{}
	if s.Running() && due {
		return in, applyAndFrame
	}
	// In slow motion, or at a slow pace, the next frame is too far off.
	if s.Running() && s.Playback.Scale >= 1 && s.Run.InForce.StepSeconds() <= api.LongestRealStep {
		in.commands, arrived.commands = holdBackSliders(in.commands)
	}
	return in, applyInput
}

func (liveInputs) playing(s *session) bool                      { return s.Running() }
func (liveInputs) view(s *session) (stage.Playback, run.Camera) { return s.Playback, s.Run.Camera }
func (liveInputs) beforeAsyncStep(*session) error               { return nil }
func (liveInputs) plannedCut() *recording.Cut                   { return nil }
func (liveInputs) noteCut(recording.Cut)                        {}
func (liveInputs) stopsAfter(int) bool                          { return false }
func (liveInputs) goesOnAfterQuit() bool                        { return false }
func (liveInputs) callsFinish(bool) bool                        { return true }
func (liveInputs) end(*session, error, bool)                    {}
func (liveInputs) close()                                       {}
