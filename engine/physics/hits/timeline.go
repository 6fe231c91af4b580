package hits

import (
	"math"

	"rubble/engine/physics/broad"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// timeline is an event queue, with what a plain bounce needs. It can change a body's course and track, but no bound,
// contact or mass. The Loop has one for the whole step, each region one for the island in hand, and each slab one.
type timeline struct {
	predictor
	queue   queue
	outcome *scene.Outcome
	virials []float64 // of each hit between bodies
	turned  []int32   // the rows whose turns are not 0
	parting [2]int32  // two bodies that have just bounced, and cannot meet again on their present courses
	hit     contact.Hit
	query   broad.Query
	inSlabs bool
}

// next takes the earliest event, and reports whether it is due: neither body has turned since it was predicted.
// If it is not, orphaned says that the body has kept its course but has no event left, and must be predicted anew.
func (t *timeline) next(e *event) (due, orphaned bool) {
	*e, t.parting = t.queue.pop(), [2]int32{}
	if e.turn != t.marks[e.row].turns {
		return false, false
	}
	return e.partner.Kind != scene.Body || e.partnerTurn == t.marks[e.partner.Index].turns, e.only
}

// predict queues the next event of a body, among its own and those with the rows near it. Of a fixed body it queues
// them all, as a hit does not have that predicted anew.
func (t *timeline) predict(row int32, now float64, near []int32) {
	next, fixed, span := t.ownEvent(row, now), t.scene.Fixed(row), t.scene.Span
	for _, other := range near {
		if t.parting == [2]int32{row, other} || t.parting == [2]int32{other, row} {
			continue
		}
		if time := t.impact(row, other, now); time <= min(next.time, span) && t.admits(row, other) {
			if hit := t.pairEvent(row, other, time); fixed {
				t.schedule(hit)
			} else if hit.before(&next) {
				next = hit
			}
		}
	}
	if next.time <= span {
		next.only = true
		t.schedule(next)
	}
}

// admits reports whether a pair may have an event. One whose bounds lie apart cannot hit before one has a new bound, so
// the grid leaves it out. In slabs the other search must too: even an event that falls through decides when a slab runs.
func (t *timeline) admits(a, b int32) bool { return !t.inSlabs || t.index.BoundsOverlap(a, b) }

func (t *timeline) schedule(e event) {
	rows := e.rows()
	e.turn, e.partnerTurn = t.marks[rows[0]].turns, t.marks[rows[1]].turns
	t.queue.push(e)
}

// meet sets up the hit of an event on copies of its bodies. The caller answers it, and then calls commit.
func (t *timeline) meet(e *event) *contact.Hit {
	s, h := t.scene, &t.hit
	h.Row, h.Partner, h.Now, h.Busy = e.row, e.partner, e.time, t.busy(e.row, e.partner)
	if e.partner.Kind == scene.Wall {
		s.Load(&h.A, h.Row, h.Now, s.Responses.Rough)
		// At a great speed the rounding of the time can leave the body well beyond the wall.
		if confined := s.Box.Confine(h.A.Pos, h.A.Radius); s.Box.Reflects && confined.Sub(h.A.Pos).Length() > strayDepth*h.A.Radius {
			h.A.Pos = confined
		}
		if err := s.MeetWall(&h.Collision, e.partner, s.Moment(h.Now)); t.outcome.Err == nil {
			t.outcome.Err = err
		}
		h.AllowForPull(s)
		return h
	}
	if s.Bodies.Trait[h.Row].Slot > s.Bodies.Trait[h.Partner.Index].Slot {
		h.Row, h.Partner.Index = h.Partner.Index, h.Row
	}
	between := s.Response(h.Row, h.Partner.Index)
	s.Load(&h.A, h.Row, h.Now, between.Turns())
	s.Load(&h.B, h.Partner.Index, h.Now, between.Turns())
	offset := h.B.Pos.Sub(h.A.Pos)
	if s.Box.Wraps {
		offset = s.Box.Struck(offset, h.B.Vel.Sub(h.A.Vel), h.A.Radius+h.B.Radius)
	}
	if err := h.OfBodies(offset, between); t.outcome.Err == nil {
		t.outcome.Err = err
	}
	h.AllowForPull(s)
	return h
}

// commit counts an answered hit and writes it to the bodies. It appends to moved the rows that need a new prediction.
func (t *timeline) commit(h *contact.Hit, moved []int32) []int32 {
	s, ofBodies := t.scene, h.Partner.Kind == scene.Body
	if h.Closing > 0 {
		s.Record(t.outcome, &h.Collision, ofBodies, h.Now)
		if ofBodies {
			t.virials = append(t.virials, h.Virial())
		}
	}
	a, b := h.Row, h.Partner.Index
	movesA, movesB := h.A.Flags&world.Fixed == 0, h.B.Flags&world.Fixed == 0
	if movesA && movesB && !s.Box.Wraps && t.marks[a].turns+t.marks[b].turns < mostTurns {
		t.parting = [2]int32{a, b}
	}
	if movesB {
		s.Store(&h.B, b, h.Now, h.Turns())
		moved = append(moved, b)
	}
	if movesA {
		s.Store(&h.A, a, h.Now, h.Turns())
		moved = append(moved, a)
	}
	for _, row := range moved {
		t.turn(row)
		if ofBodies {
			s.Bodies.Trait[row].Scratch &^= world.Coasting
		}
	}
	return moved
}

// turn notes that a body's course has changed.
func (t *timeline) turn(row int32) {
	if t.marks[row].hits < math.MaxUint16 {
		t.marks[row].hits++
	}
	t.voidEvents(row)
}

func (t *timeline) voidEvents(row int32) {
	if t.marks[row].turns == 0 {
		t.turned = append(t.turned, row)
	}
	t.marks[row].turns++
}

// reset empties the queue and clears the counts.
func (t *timeline) reset() {
	for _, row := range t.turned {
		t.marks[row].turns, t.marks[row].hits = 0, 0
	}
	t.turned, t.queue.events = t.turned[:0], t.queue.events[:0]
}
