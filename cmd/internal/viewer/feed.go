package viewer

import (
	"time"

	"rubble/engine/frame"
)

// stallTime is how long a running scenario may send no frame before the window says so.
const stallTime = 1500 * time.Millisecond

// feed takes frames from the scenario, and keeps the latest.
type feed struct {
	link    *frame.Link
	frame   *frame.Frame // empty until one has come
	meter   meter
	arrived time.Time
	started bool // a frame has come
	stalled bool
}

// take takes the latest frame. It reports whether there was one, and whether that calls for a new picture.
func (f *feed) take(now time.Time) (came, changed bool) {
	next := f.link.Take()
	if next == nil {
		return false, false
	}
	if changed = !f.started || f.stalled || !alike(f.frame, next); changed {
		f.meter.count(now, next)
	}
	f.link.Release(f.frame)
	f.frame, f.arrived, f.started, f.stalled = next, now, true, false
	return true, changed
}

// watch reports whether frames have just stopped coming, and how soon to ask again.
func (f *feed) watch(now time.Time) (stopped bool, wake time.Duration) {
	if f.stalled || f.frame.Paused {
		return false, forever
	}
	if left := stallTime - now.Sub(f.arrived); left > 0 {
		return false, left
	}
	f.stalled = true
	return true, forever
}
