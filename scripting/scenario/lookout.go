package scenario

import (
	"sync/atomic"
	"time"
)

const lookoutDelay = 20 * time.Millisecond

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
