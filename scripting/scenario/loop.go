package scenario

import (
	"context"
	"errors"
	"time"

	"rubble/scripting/scenario/internal/run"
)

var errCancelled = errors.New("the context ended between two frames")

// Run runs frames until the script quits, Options.Frames have run or ctx ends, and then calls finish.
// None of the three is an error. A script's error is a *sandbox.Error. Call Run once.
func (s *Scenario) Run(ctx context.Context) error {
	session := s.session
	if session.run.Script != nil {
		session.warnOfMisspeltHooks()
	}
	var ended error // unlike err, also an interruption
	err := s.interruptible(ctx, hookGrace, func() error {
		ended = s.loop(ctx)
		return ended
	})
	inHook := err == nil && ended != nil
	cancelled := errors.Is(err, errCancelled)
	if cancelled || errors.Is(err, errReplayOver) {
		err = nil
	}
	if err == nil && s.options.Save != nil {
		if inHook {
			session.console.Warn("The checkpoint holds a frame whose hook was stopped half way, so it will not go on as the run would have.")
		}
		s.options.Save(session.checkpoint())
	}
	finishes := err == nil && s.inputs.callsFinish(cancelled) && !session.halted() && session.run.Started
	if finishes {
		err = s.interruptible(ctx, finishGrace, session.run.Script.Finish)
	}
	for _, other := range s.compared.all() {
		if own := other.session; finishes && err == nil && !own.halted() && own.run.Started {
			err = other.blame(s.interruptible(ctx, finishGrace, own.run.Script.Finish))
		}
	}
	session.passOnNotices()
	s.publish()
	s.inputs.end(session, err, finishes)
	return err
}

func (s *Scenario) loop(ctx context.Context) error {
	s.lookout.ended = ctx.Done()
	for over := s.Quit() || s.isAtLimit(); !over; {
		s.session.lookAhead()
		s.show()
		s.await(ctx)
		if ctx.Err() != nil {
			return errCancelled
		}
		var err error
		if over, err = s.turn(); err != nil {
			return err
		}
	}
	return nil
}

// turn applies what has come from outside and runs a frame if one is due. It reports whether the run is over.
func (s *Scenario) turn() (over bool, err error) {
	session := s.session
	s.unpublished = s.unpublished || !s.arrived.isEmpty()
	in, act := s.inputs.next(session, &s.arrived, !time.Now().Before(s.due()))
	if act == idle || act == endLoop {
		return act == endLoop, nil
	}
	s.unpublished = s.unpublished || !in.isEmpty()
	resumes := session.run.Left.Any()
	if err := s.withLookout(func() error { return s.applyToAll(in) }); err != nil {
		return true, err
	}
	if resumes { // the frame may be as slow as before, so show what came of the input first
		s.publish()
	}
	if session.running() && !s.isAtLimit() {
		if act != applyAndFrame || s.arrived.saved {
			return false, nil
		}
		if err := s.runFrame(); errors.Is(err, run.ErrBrokenOff) {
			session.passOnNotices()
			return false, nil
		} else if err != nil || s.inputs.stopsAfter(s.frames) {
			return true, err
		}
	}
	return s.settle()
}

// settle carries out the script's rewind, quit or restart, which wait for the end of a frame.
func (s *Scenario) settle() (over bool, err error) {
	s.session.passOnNotices()
	for _, other := range s.compared.all() {
		if _, err := other.settle(); err != nil {
			return true, other.blame(err)
		}
	}
	if s.Quit() && s.inputs.goesOnAfterQuit() {
		s.session.run.Quitting = false
		s.session.warnOnce("The script calls quit sooner than it did in the recorded run, so the replay goes on.")
	}
	if run := s.session.run; run.Rewinding != nil && !run.Quitting && !run.Restarting {
		s.unpublished = true
		if err := s.session.goBack(); err != nil {
			return true, err
		}
	}
	if s.Quit() || s.isAtLimit() {
		return true, nil
	}
	if s.session.run.Restarting {
		s.unpublished = true
		return false, s.withLookout(s.session.restart)
	}
	return false, nil
}

// isAtLimit reports whether all the frames that the options allow have run.
func (s *Scenario) isAtLimit() bool {
	o := &s.options
	return o.NoFrames && s.session.run.Started || o.Frames > 0 && s.frames >= o.Frames
}

// await sleeps until a frame is due or something comes from outside, and gathers what has come.
func (s *Scenario) await(ctx context.Context) {
	var sent <-chan struct{}
	if s.options.Link != nil {
		sent = s.options.Link.Sent()
	}
	var due <-chan time.Time
	playing, wait := s.inputs.playing(s.session), time.Until(s.due())
	if playing && wait > 0 {
		due = time.After(wait)
	}
	if s.lookout.heard {
		s.lookout.heard = false
	} else if due != nil || !playing && len(s.arrived.commands) == 0 {
		s.Sim().MarkIdle(true)
		select {
		case <-ctx.Done():
		case <-due:
		case <-sent:
		case <-s.session.preview.news:
			s.unpublished = true
		case <-s.session.sources.saved():
			s.arrived.saved = true
		case <-s.session.threadSettings.saved():
			s.arrived.threadsSaved = true
		}
		s.Sim().MarkIdle(false)
	}
	s.arrived.saved = s.arrived.saved || hasYielded(s.session.sources.saved())
	s.arrived.threadsSaved = s.arrived.threadsSaved || hasYielded(s.session.threadSettings.saved())
	if s.options.Link != nil {
		s.arrived.commands = append(s.arrived.commands, s.options.Link.Commands()...)
	}
}

func hasYielded(events <-chan struct{}) bool {
	select {
	case <-events:
		return true
	default:
		return false
	}
}
