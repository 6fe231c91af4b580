package worker

import (
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// gate stops a worker at the points of its loop, so that an interleaving can be forced and not only hoped for.
type gate struct {
	closed atomic.Bool

	// Guarded by the watchdog.
	standing *Thread     // waits at the gate
	passing  bool        // it may go on, to the next point
	until    frame.Point // if set, the only point but the end of the pass that stops it
	place    frame.Hold
}

// At is a point of the loop. While nobody holds the worker it costs one load.
func (t *Thread) At(point frame.Point, a, b world.ID) {
	if t.gate != nil && t.gate.closed.Load() {
		t.standAt(point, a, b)
	}
}

func (t *Thread) standAt(point frame.Point, a, b world.ID) {
	g, lab := t.gate, t.lab
	lab.mu.Lock()
	defer lab.mu.Unlock()
	g.place.Point, g.place.Bodies = point, [2]world.ID{a, b}
	if g.until != "" && point != g.until && point != frame.PointWait {
		return
	}
	g.standing, g.until = t, ""
	t.mark(frame.Held)
	lab.changed.Broadcast()
	for !g.passing && g.closed.Load() {
		lab.changed.Wait()
	}
	g.standing, g.passing = nil, false
	t.mark(frame.Running)
}

// isHeld needs the watchdog's lock.
func (t *Thread) isHeld() bool {
	return t != nil && t.gate != nil && t.gate.standing == t && !t.gate.passing && t.gate.closed.Load()
}

// Held reports whether the thread is a worker that is stepped by hand.
func (t *Thread) Held() bool { return t.gate != nil && t.gate.closed.Load() }

// SetHeld makes the role's worker stop at its next point, or lets it run freely again.
func (r *Role) SetHeld(held bool) {
	r.lab.mu.Lock()
	defer r.lab.mu.Unlock()
	if r.gate.closed.Swap(held) != held {
		r.gate.until = ""
	}
	r.lab.changed.Broadcast()
}

// Advance lets a worker that stands at a point go on to the next, or to the next that is until.
// It reports false if the worker stands at none.
func (r *Role) Advance(until frame.Point) bool {
	r.lab.mu.Lock()
	defer r.lab.mu.Unlock()
	if !r.gate.standing.isHeld() {
		return false
	}
	r.gate.passing, r.gate.until = true, until
	r.lab.changed.Broadcast()
	return true
}

// Where returns where a held worker is, and whether it will stay there until the main loop does something.
func (r *Role) Where() (place frame.Hold, settled bool) {
	if !r.gate.closed.Load() {
		return frame.Hold{}, true
	}
	r.lab.mu.Lock()
	defer r.lab.mu.Unlock()
	place, w := r.gate.place, r.current.Load()
	place.On = true
	if w == nil {
		return place, false
	}
	if waiting, last := chainFrom(w.thread); len(waiting) > 0 && last.isHeld() {
		place.Blocked = frame.Wait{Thread: r.name, For: w.thread.wantsAs, From: append(waiting, last)[1].name}
		return place, true
	}
	if w.sleepsUnsignalled() {
		r.gate.until = ""
		return frame.Hold{On: true, Point: frame.PointWait}, !w.stop.Load()
	}
	return place, w.thread.isHeld()
}
