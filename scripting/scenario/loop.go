package scenario

import (
	"context"
	"errors"
	"time"

	"rubble/scripting/sandbox"
)

// How long a hook may go on once the run's context has ended.
const (
	hookGrace   = 100 * time.Millisecond
	finishGrace = time.Second
)

// Run runs frames until the script quits, Options.Frames have run or ctx ends, and then calls finish.
// None of the three is an error. A script's error is a *sandbox.Error. Call Run once.
func (s *Scenario) Run(ctx context.Context) error {
	if s.script != nil {
		s.warnOfMisspeltHooks()
	}
	err := s.interruptible(ctx, hookGrace, func() error { return s.loop(ctx) })
	if errors.Is(err, errReplayOver) {
		err = nil
	}
	if err == nil && s.callsFinish() {
		err = s.interruptible(ctx, finishGrace, s.script.Finish)
	}
	s.passOnNotices()
	s.publish()
	s.endTape(err)
	return err
}

// interruptible runs work, and interrupts its script if that is still running a while after ctx has ended.
func (s *Scenario) interruptible(ctx context.Context, grace time.Duration, work func() error) error {
	done, ended := make(chan struct{}), make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		defer close(ended)
		// Again and again, as an interruption can fall between two calls.
		for wait := grace; ; wait = time.Millisecond {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			if script := s.busy.Load(); script != nil {
				script.Interrupt()
			}
		}
	})
	err := work()
	close(done)
	if !stop() {
		<-ended
	}
	s.options.tape.note(err)
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && fault.Interrupted {
		return nil
	}
	return err
}

func (s *Scenario) loop(ctx context.Context) error {
	for over := s.quit || s.isAtLimit(); !over; {
		s.show()
		s.await(ctx)
		if ctx.Err() != nil {
			if r := s.options.Replay; r != nil {
				r.stopped = true
			}
			return nil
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
	if r := s.options.Replay; r != nil {
		return s.replayTurn(r)
	}
	due := s.running() && !time.Now().Before(s.due())
	arrived := s.pending
	s.pending = changes{}
	if s.running() && !due && s.timeScale >= 1 { // in slow motion the next frame is too far off
		arrived.commands, s.pending.commands = holdBackSliders(arrived.commands)
	}
	s.recordInput(arrived)
	if err := s.apply(arrived); err != nil {
		return true, err
	}
	if s.running() && !s.isAtLimit() {
		if !due {
			return false, nil
		}
		if err := s.runFrame(); err != nil {
			return true, err
		}
	}
	return s.settle()
}

// settle does what waits for the end of a frame.
func (s *Scenario) settle() (over bool, err error) {
	s.passOnNotices()
	if s.quit || s.isAtLimit() {
		return true, nil
	}
	if s.restartAsked {
		return false, s.restart()
	}
	return false, nil
}

// isAtLimit reports whether all the frames that the options allow have run.
func (s *Scenario) isAtLimit() bool {
	o := &s.options
	return o.NoFrames && s.started || o.Frames > 0 && s.frames >= o.Frames
}

func (s *Scenario) running() bool { return !s.halted() && (!s.paused || s.stepsAsked > 0) }

// await sleeps until a frame is due or something comes from outside, and gathers what has come.
func (s *Scenario) await(ctx context.Context) {
	var sent <-chan struct{}
	if s.options.Link != nil {
		sent = s.options.Link.Sent()
	}
	var due <-chan time.Time
	wait := time.Until(s.due())
	if s.playing() && wait > 0 {
		due = time.After(wait)
	}
	if due != nil || !s.playing() && len(s.pending.commands) == 0 {
		s.sim.MarkIdle(true)
		select {
		case <-ctx.Done():
		case <-due:
		case <-sent:
		case <-s.sources.saved():
			s.pending.saved = true
		case <-s.threadSettings.saved():
			s.pending.threadsSaved = true
		}
		s.sim.MarkIdle(false)
	}
	s.pending.saved = s.pending.saved || hasYielded(s.sources.saved())
	s.pending.threadsSaved = s.pending.threadsSaved || hasYielded(s.threadSettings.saved())
	if s.options.Link != nil {
		s.pending.commands = append(s.pending.commands, s.options.Link.Commands()...)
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
