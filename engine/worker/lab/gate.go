package lab

import (
	"slices"
	"sync/atomic"
)

// Point is a place in a thread's code at which it can be paused. A paused thread is about to do what the point says.
type Point string

// Position is where a paused thread is.
type Position struct {
	Point    Point     // the last that it reached
	Subjects [2]uint64 // what it deals with there, such as the ids of bodies, or 0
	Blocked  Wait      // if it has gone on from there, and waits for a lock that a paused thread has
}

// Gate pauses a thread at its points, so that an interleaving can be forced and not only hoped for.
// It is safe for concurrent use.
type Gate struct {
	lab    *Lab
	closed atomic.Bool

	// Protected by the watchdog's mutex.
	standing *Thread // waits at the gate
	passing  bool    // it may go on
	stops    []Point // if there are any, it passes all other points
	position Position
}

// NewGate returns an open gate.
func (l *Lab) NewGate() *Gate { return &Gate{lab: l} }

// At is a point in the thread's code. While the gate is open it costs one load.
func (t *Thread) At(point Point, a, b uint64) {
	if t.Paused() {
		t.standAt(Position{Point: point, Subjects: [2]uint64{a, b}})
	}
}

// Paused reports whether the thread is stepped by hand.
func (t *Thread) Paused() bool { return t.gate != nil && t.gate.closed.Load() }

func (t *Thread) standAt(position Position) {
	g, l := t.gate, t.lab
	l.mu.Lock()
	defer l.mu.Unlock()
	g.position = position
	if g.stops != nil && !slices.Contains(g.stops, position.Point) {
		return
	}
	g.standing, g.stops = t, nil
	t.Mark(Paused)
	l.changed.Broadcast()
	for !g.passing && g.closed.Load() {
		l.changed.Wait()
	}
	g.standing, g.passing = nil, false
	t.Mark(Running)
}

// standsAtGate needs the watchdog's mutex.
func (t *Thread) standsAtGate() bool {
	return t != nil && t.Paused() && t.gate.standing == t && !t.gate.passing
}

// Closed reports whether the gate pauses its thread.
func (g *Gate) Closed() bool { return g.closed.Load() }

// SetClosed makes the thread stop at its next point, or lets it run freely again.
func (g *Gate) SetClosed(closed bool) {
	g.lab.mu.Lock()
	defer g.lab.mu.Unlock()
	if g.closed.Swap(closed) != closed {
		g.stops = nil
		g.lab.log.gateMoved(closed)
	}
	g.lab.reviewKept()
	g.lab.changed.Broadcast()
}

// Advance lets a thread that stands at a point go on to the next, or to the next of stops if there are any.
// It reports false if the thread stands at none.
func (g *Gate) Advance(stops ...Point) bool {
	g.lab.mu.Lock()
	defer g.lab.mu.Unlock()
	if !g.standing.standsAtGate() {
		return false
	}
	g.passing, g.stops = true, stops
	g.lab.changed.Broadcast()
	return true
}

// ForgetStops makes the thread stop at its next point, whichever Advance asked for.
func (g *Gate) ForgetStops() {
	g.lab.mu.Lock()
	defer g.lab.mu.Unlock()
	g.stops = nil
}

// Locate returns where the gate's thread is, and whether it will stay there until a gate moves.
func (g *Gate) Locate(t *Thread) (position Position, settled bool) {
	g.lab.mu.Lock()
	defer g.lab.mu.Unlock()
	position = g.position
	if waiting, last := chainFrom(t); len(waiting) > 0 && (last.standsAtGate() || g.lab.keeps(cycleOf(waiting, last))) {
		position.Blocked = Wait{Thread: t.Name, For: t.wantsAs, From: append(waiting, last)[1].Name}
		return position, true
	}
	return position, t.standsAtGate()
}
