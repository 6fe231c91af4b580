package scenario

import (
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
)

const (
	lookoutDelay = 20 * time.Millisecond
	// How long the loop may stay busy once the user wants something. A frame that ends by then loses no work.
	endGrace   = 40 * time.Millisecond // less than hookGrace, so that short hooks end by themselves
	inputGrace = 300 * time.Millisecond
	// saveGrace is how long a save waits for one call of the script, which cannot be taken up again.
	saveGrace = 600 * time.Millisecond
)

// The states of a lookout.
const (
	atRest int32 = iota
	busy
	listening
)

// lookout listens to the user while the loop is busy for long, with a frame or a load.
// Its timer is left to run on from frame to frame, so a short frame costs no goroutine and no timer.
type lookout struct {
	timer *time.Timer
	armed atomic.Bool
	state atomic.Int32
	over  chan struct{} // yields when the loop is done with its work

	ended                     <-chan struct{} // is closed when the run is to end
	saved, threadsSaved, sent <-chan struct{}
	heard                     bool // an input has been gathered, so the loop must not sleep
}

// begin has listen called, on another goroutine, if the work lasts. listen must return once it has received from over.
func (l *lookout) begin(listen func()) {
	l.state.Store(busy)
	if l.armed.Swap(true) {
		return
	}
	if l.timer != nil {
		l.timer.Reset(lookoutDelay)
		return
	}
	l.over = make(chan struct{})
	l.timer = time.AfterFunc(lookoutDelay, func() {
		l.armed.Store(false)
		if l.state.CompareAndSwap(busy, listening) {
			listen()
		}
	})
}

func (l *lookout) end() {
	if l.state.Swap(atRest) == listening {
		l.over <- struct{}{}
	}
}

// withLookout runs work that may take long. The work must leave Scenario.arrived alone.
func (s *Scenario) withLookout(work func() error) error {
	l := &s.lookout
	if s.options.Replay == nil { // a replay goes on only from the cuts that were recorded
		l.saved, l.threadsSaved = s.session.sources.saved(), s.session.threadSettings.saved()
		if s.options.Link != nil {
			l.sent = s.options.Link.Sent()
		}
	}
	defer s.session.overtaken.Store(false)
	defer s.brake.Release(nil) // async passes outlast the work
	l.begin(s.listen)
	defer l.end()
	return work()
}

// listen gathers what arrives. For what should not wait it brakes the frame, and for a save it then ends the script's call.
func (s *Scenario) listen() {
	l, ended := &s.lookout, s.lookout.ended
	var brake, overtake <-chan time.Time
	for {
		if brake == nil && s.arrived.isUrgent() {
			brake = time.After(inputGrace)
		}
		if overtake == nil && s.arrived.saved {
			overtake = time.After(saveGrace)
		}
		select {
		case <-l.over:
			return
		case <-brake:
			s.brake.Stop.Store(true)
		case <-overtake:
			s.session.overtaken.Store(true)
			s.interruptScript()
			overtake = time.After(interruptEvery)
		case <-ended:
			ended, brake = nil, time.After(endGrace)
		case <-l.saved:
			s.arrived.saved, l.heard = true, true
		case <-l.threadsSaved:
			s.arrived.threadsSaved, l.heard = true, true
		case <-l.sent:
			s.arrived.commands, l.heard = append(s.arrived.commands, s.options.Link.Commands()...), true
		}
	}
}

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

// tellSlow shows a notice while a frame is still going on, once in a run.
func (s *Scenario) tellSlow(notice string) {
	if s.session.run.ToldSlow {
		return
	}
	s.session.run.ToldSlow = true
	s.session.console.Warn(notice)
	s.publish()
	s.unpublished = true
}
