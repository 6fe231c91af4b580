package scenario

import (
	"errors"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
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
	view(s *session) (playback, run.Camera)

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
	rules := rules{watches: o.Watch, window: o.Link != nil, writeFile: o.WriteFile}
	if o.WriteFile == nil {
		rules.cannotSave = errors.New("this run cannot write files")
	}
	var from inputs = liveInputs{}
	var m machine.Machine = machine.Live{}
	switch {
	case o.Replay != nil:
		from, m = o.Replay.begin(o), o.Replay.player
		rules.watches, rules.window = false, o.Replay.recorded.Header.Window
		rules.cannotSave = errors.New("a replay writes no params file")
	case o.Record != nil && (o.ThreadSettings != "" || o.Mode == world.Async):
		return nil, nil, errAsyncRecording
	case o.Record != nil:
		recorder := machine.NewRecorder(o.header())
		from, m = &recordedInputs{recorder: recorder, deliver: o.Record}, recorder
	}
	rules.survives, rules.ownParams, rules.resumes = o.Watch, o.OwnParams, o.Resume
	s, err := newSession(*o, m, rules)
	return s, from, err
}

// liveInputs passes on what the user does.
type liveInputs struct{}

func (liveInputs) next(s *session, arrived *input, due bool) (input, action) {
	in := *arrived
	*arrived = input{}
	if s.running() && due {
		return in, applyAndFrame
	}
	// In slow motion, or at a slow pace, the next frame is too far off.
	if s.running() && s.playback.scale >= 1 && s.run.InForce.StepSeconds() <= api.LongestRealStep {
		in.commands, arrived.commands = holdBackSliders(in.commands)
	}
	return in, applyInput
}

func (liveInputs) playing(s *session) bool                { return s.running() }
func (liveInputs) view(s *session) (playback, run.Camera) { return s.playback, s.run.Camera }
func (liveInputs) beforeAsyncStep(*session) error         { return nil }
func (liveInputs) plannedCut() *recording.Cut             { return nil }
func (liveInputs) noteCut(recording.Cut)                  {}
func (liveInputs) stopsAfter(int) bool                    { return false }
func (liveInputs) goesOnAfterQuit() bool                  { return false }
func (liveInputs) callsFinish(bool) bool                  { return true }
func (liveInputs) end(*session, error, bool)              {}
func (liveInputs) close()                                 {}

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
