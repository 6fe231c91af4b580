package scenario

import (
	"context"
	"errors"
	"time"

	"rubble/scripting/scenario/internal/checkpoint"
	"rubble/scripting/scenario/internal/run"
)

var errCancelled = errors.New("the context ended between two frames")

// Run runs frames until the script quits, Options.Frames have run or ctx ends, and then calls finish.
// None of the three is an error. A script's error is a *sandbox.Error. Call Run once.
func (s *Scenario) Run(ctx context.Context) error {
	session, inputs := s.main.session, s.main.inputs
	if session.Run.Script != nil {
		session.Console.WarnEach(session.Run.Script.Warnings())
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
			session.Console.Warn("The checkpoint holds a frame whose hook was stopped half way, " +
				"so it will not go on as the run would have.")
		}
		s.options.Save(checkpoint.Save(session.Stage))
	}
	finishes := err == nil && inputs.callsFinish(cancelled) && s.main.canFinish()
	if finishes {
		err = s.interruptible(ctx, finishGrace, session.Run.Script.Finish)
	}
	for _, other := range s.compared.all() {
		if finishes && err == nil && other.canFinish() {
			err = blame(other, s.interruptible(ctx, finishGrace, other.session.Run.Script.Finish))
		}
	}
	session.PassOnNotices()
	s.window.publish()
	inputs.end(session, err, finishes)
	return err
}

func (s *Scenario) loop(ctx context.Context) error {
	s.main.inbox.ended = ctx.Done()
	for over := s.Quit() || s.isAtLimit(); !over; {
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

// await shows what there is, and sleeps until a frame is due or something comes from outside.
func (s *Scenario) await(ctx context.Context) {
	const longSleep = 50 * time.Millisecond
	session := s.main.session
	session.travel.LookAhead()
	playing, due := s.main.inputs.playing(session), s.due()
	s.window.show(!playing || time.Until(due) > longSleep)
	if s.main.inbox.await(ctx, playing, time.Until(due), session.preview.News()) {
		s.window.changed = true
	}
}

// turn applies what has come from outside and runs a frame if one is due. It reports whether the run is over.
func (s *Scenario) turn() (over bool, err error) {
	session, inputs, inbox := s.main.session, s.main.inputs, &s.main.inbox
	s.question.pauseFor(session, &s.options, &inbox.arrived)
	s.window.changed = s.window.changed || !inbox.arrived.isEmpty()
	in, act := inputs.next(session, &inbox.arrived, !time.Now().Before(s.due()))
	if act == idle || act == endLoop {
		return act == endLoop, nil
	}
	s.window.changed = s.window.changed || !in.isEmpty()
	resumes := session.Run.Left.Any()
	if err := inbox.withLookout(func() error { return s.compared.apply(in) }); err != nil {
		return true, err
	}
	if resumes { // the frame may be as slow as before, so show what came of the input first
		s.window.publish()
	}
	if session.Running() && !s.isAtLimit() {
		if act != applyAndFrame || inbox.arrived.saved {
			return false, nil
		}
		s.window.changed = true
		s.pace(time.Now())
		if err := s.main.runFrame(s.afterFrame); errors.Is(err, run.ErrBrokenOff) {
			session.PassOnNotices()
			return false, nil
		} else if err != nil || inputs.stopsAfter(s.main.frames) {
			return true, err
		}
	}
	session.PassOnNotices()
	if err := s.compared.settle(); err != nil {
		return true, err
	}
	s.window.changed = s.window.changed || session.Run.Rewinding != nil || session.Run.Restarting
	return s.main.settle(s.isAtLimit)
}

func (s *Scenario) afterFrame() error {
	if err := s.compared.runFrame(s.main.inbox.ended); err != nil || s.options.AfterFrame == nil {
		return err
	}
	return s.options.AfterFrame(s)
}

// isAtLimit reports whether all the frames that the options allow have run.
func (s *Scenario) isAtLimit() bool {
	o := &s.options
	return o.NoFrames && s.stage.Run.Started || o.Frames > 0 && s.main.frames >= o.Frames
}

// pace notes that a frame has begun. If it is more than a period late, the next ones do not hurry to catch up.
func (s *Scenario) pace(began time.Time) {
	const oversleep = 2 * time.Millisecond // of a timer; a shorter period is kept only on average
	s.lastDue = s.due()
	if began.Sub(s.lastDue) > max(s.period(), oversleep) {
		s.lastDue = began
	}
}

// due returns when the next frame is to begin.
func (s *Scenario) due() time.Time { return s.lastDue.Add(s.period()) }

func (s *Scenario) period() time.Duration {
	playback, _ := s.main.inputs.view(s.main.session)
	paced := s.options.FPS > 0 || s.options.RealTime || s.options.Link != nil || s.stage.IsAsync()
	if !paced || playback.Paused { // single steps come as they are asked for
		return 0
	}
	const longest = 1e9 // a Duration cannot hold much more
	return time.Duration(min(s.stage.FrameSeconds(playback), longest) * float64(time.Second))
}
