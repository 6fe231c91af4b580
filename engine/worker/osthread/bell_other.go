//go:build !linux

package osthread

// Bell wakes one sleeper, and keeps one ring if nobody sleeps yet.
type Bell chan struct{}

// NewBell returns a silent bell.
func NewBell() Bell { return make(Bell, 1) }

// Ring never blocks.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// Await sleeps until the bell has rung.
func (b Bell) Await() { <-b }
