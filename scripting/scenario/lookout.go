package scenario

import (
	"slices"
	"sync/atomic"
	"time"

	"rubble/engine/frame"
)

const (
	lookoutDelay = 20 * time.Millisecond
	// How long a frame may go on once the user wants something. One that ends by then loses no work.
	endGrace   = 40 * time.Millisecond // less than hookGrace, so that short hooks end by themselves
	inputGrace = 300 * time.Millisecond
)

// The states of a lookout.
const (
	betweenFrames int32 = iota
	inFrame
	lookingOut
)

// lookout listens to the user while the loop is in a long frame, and brakes that frame for what should not wait.
// It runs on a timer that is left to run on from frame to frame, so a short frame costs no goroutine and no timer.
type lookout struct {
	timer *time.Timer
	armed atomic.Bool
	state atomic.Int32
	over  chan struct{} // yields when the frame is over

	ended <-chan struct{} // is closed when the run is to end
	heard bool            // an input has been gathered, so the loop must not sleep
}

// beginFrame has listen called, on another goroutine, if the frame lasts. listen must return once it has received from over.
func (l *lookout) beginFrame(listen func()) {
	l.state.Store(inFrame)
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
		if l.state.CompareAndSwap(inFrame, lookingOut) {
			listen()
		}
	})
}

func (l *lookout) endFrame() {
	if l.state.Swap(betweenFrames) == lookingOut {
		l.over <- struct{}{}
	}
}

// listen gathers what arrives during a frame, which itself leaves Scenario.arrived alone.
func (s *Scenario) listen() {
	l, ended := &s.lookout, s.lookout.ended
	var sent, saved, threadsSaved <-chan struct{}
	if s.options.Replay == nil { // a replay goes on only from the cuts that were recorded
		saved, threadsSaved = s.session.sources.saved(), s.session.threadSettings.saved()
		if s.options.Link != nil {
			sent = s.options.Link.Sent()
		}
	}
	for due := (<-chan time.Time)(nil); ; {
		select {
		case <-l.over:
			return
		case <-due:
			s.brake.Stop.Store(true)
		case <-ended:
			ended, due = nil, time.After(endGrace)
		case <-saved:
			s.arrived.saved, l.heard = true, true
		case <-threadsSaved:
			s.arrived.threadsSaved, l.heard = true, true
		case <-sent:
			s.arrived.commands, l.heard = append(s.arrived.commands, s.options.Link.Commands()...), true
		}
		if due == nil && s.arrived.isUrgent() {
			due = time.After(inputGrace)
		}
	}
}

// isUrgent reports whether an input may be the user's way out of a slow frame. A move of the camera is not: it would
// keep a step that is merely long from ever ending.
func (in input) isUrgent() bool {
	return in.saved || in.threadsSaved || slices.ContainsFunc(in.commands, func(command frame.Command) bool {
		switch command.(type) {
		case frame.TogglePause, frame.Restart, frame.Open, frame.SetControl, frame.ResetControl, frame.SaveParams, frame.Evaluate:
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
