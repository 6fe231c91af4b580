//go:build !linux

package worker

// bell wakes a sleeper, and keeps one ring if nobody sleeps yet.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

func (b bell) await() { <-b }
