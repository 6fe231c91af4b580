package scenario

import (
	"errors"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
)

var (
	errReplayIsFixed = errors.New("a replay cannot be changed; you can pause it, slow it down and move the camera")
	errReplayOver    = errors.New("the replay is over") // ends it within a frame
)

// replayedInputs gives the recorded inputs. What the user does never reaches the run, which keeps the recorded
// pause and camera; the user has a playback and a camera apart from those.
type replayedInputs struct {
	replay     *Replay
	mostFrames int // 0 is all

	playback stage.Playback
	camera   *run.Camera // nil until the user moves it
	opened   int         // session.opened, when the camera was last used
	warned   bool        // that keys do nothing
}

// next gives one recorded input, or one frame.
func (r *replayedInputs) next(s *session, arrived *input, due bool) (input, action) {
	for _, command := range arrived.commands {
		r.handleUser(s, command)
	}
	*arrived = input{}
	if !r.playback.Playing() {
		return input{}, idle
	}
	player := r.replay.player
	if in, ok := player.Input(!s.Running() || !player.FramesLeft()); ok {
		if slices.ContainsFunc(in.Commands, func(c frame.Command) bool { _, is := c.(frame.MoveCamera); return is }) {
			s.Run.Camera.Edits++ // so that the window takes up the recorded view
		}
		return input{saved: in.Saved, commands: in.Commands}, applyInput
	}
	switch {
	case player.IsOver() || !s.Running():
		return input{}, endLoop
	case !due:
		return input{}, idle
	}
	r.playback.CountFrame()
	return input{}, applyAndFrame
}

func (r *replayedInputs) handleUser(s *session, command frame.Command) {
	switch command := command.(type) {
	case frame.TogglePause:
		r.playback.SetPaused(!r.playback.Paused)
	case frame.StepOnce, frame.SetTimeScale:
		r.playback.Handle(command)
	case frame.MoveCamera, frame.Follow:
		_, camera := r.view(s)
		camera.Track()
		camera.Handle(command)
		r.camera = &camera
	case frame.Select:
		s.user.Selected = command.Body
	case frame.Click, frame.Drag, frame.Throw: // they come with a Select or a Grab
	case frame.Pointer:
	case frame.Key:
		if !r.warned {
			s.Console.Refuse(errReplayIsFixed)
		}
		r.warned = true
	default:
		s.Console.Refuse(errReplayIsFixed)
	}
}

func (r *replayedInputs) view(s *session) (stage.Playback, run.Camera) {
	if r.camera != nil && r.opened != s.opened { // another scenario begins with its own view
		s.Run.Camera.Edits, r.camera = max(s.Run.Camera.Edits, r.camera.Edits)+1, nil
	}
	r.opened = s.opened
	if r.camera == nil {
		return r.playback, s.Run.Camera
	}
	r.camera.Track()
	return r.playback, *r.camera
}

func (r *replayedInputs) stopsAfter(frames int) bool {
	r.replay.stopped = r.mostFrames > 0 && frames >= r.mostFrames && r.replay.player.FramesLeft()
	return r.replay.stopped
}

// goesOnAfterQuit plays a recording to its end, though under other physics the script may be done sooner.
func (r *replayedInputs) goesOnAfterQuit() bool { return !r.replay.player.IsOver() }

// callsFinish does as the recorded run did, unless the user has stopped the replay.
func (r *replayedInputs) callsFinish(cancelled bool) bool {
	r.replay.stopped = r.replay.stopped || cancelled
	end := &r.replay.recorded.End
	return r.replay.stopped || end.Hash != "" && !end.Async && (end.Error == "" || end.InFinish)
}

func (r *replayedInputs) playing(*session) bool           { return r.playback.Playing() }
func (r *replayedInputs) plannedCut() *recording.Cut      { return r.replay.player.Cut() }
func (r *replayedInputs) noteCut(recording.Cut)           {}
func (r *replayedInputs) beforeAsyncStep(*session) error  { return errReplayOver }
func (r *replayedInputs) end(s *session, _ error, _ bool) { r.replay.hash = s.Sim.Hash() }
func (r *replayedInputs) close()                          {}
