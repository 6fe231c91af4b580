// Package hits finds the hits of a step and resolves them in time order, from an event queue. Each body has its own
// clock, which a hit moves on. Nothing here outlasts the step but memory.
package hits

import (
	"cmp"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/link"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// A step must end whatever the speeds. Once it has had more events than its allowance, a body with over mostTurns
// of its own is parked: it stands still until the step ends, and goes on in the next with the velocity that it had.
const (
	eventAllowance = 2_000_000
	eventsPerBody  = 200
	mostTurns      = 1000
)

const eventsPerBeat = 256

// Loop runs the main timeline, which alone may change a bound, wake or collapse contacts, merge bodies or park one.
type Loop struct {
	main      timeline
	broad     *broad.Phase
	contacts  *contact.Set
	links     *link.Stepper
	scanner   scanner
	islands   islands
	regions   []*region
	pile      pile
	parked    []parking
	evictions [][]eviction // by block
	blows     []blow
	tallies   map[int32]tally // by slot: at a body's last hard hit on a wall that sweeps
	handled   int             // events in all sub-steps so far

	hadSweepers bool // at the last eviction
}

type parking struct {
	row int32
	vel vec3
}

// NewLoop returns a loop that works on a scene, and adds what happens to an outcome.
func NewLoop(s *scene.Scene, phase *broad.Phase, contacts *contact.Set, links *link.Stepper, outcome *scene.Outcome) *Loop {
	p := predictor{scene: s, index: &phase.Index, contacts: &contacts.Lookup}
	return &Loop{
		main: timeline{predictor: p, outcome: outcome}, broad: phase, contacts: contacts, links: links,
		tallies: map[int32]tally{},
	}
}

// Begin starts a step's allowance of events.
func (l *Loop) Begin() { l.handled = 0 }

// Scan finds the first events of a sub-step. It has the broad phase build its lists if they need that.
func (l *Loop) Scan(team blocks.Team) {
	l.islands.logs = l.islands.logs[:0] // new lists would change their rows
	s := l.main.scene
	l.pile.cut(team, s, &l.main.sweepers, l.contacts.Awake())
	if l.pile.count > 0 {
		s.Journal.KeepAll(team, s)
		l.broad.BuildSnug(team, s)
		l.pile.place(team, s, &l.broad.Index)
	}
	l.scanner.scan(team, &l.main.predictor, l.broad, l.pile.count > 0)
}

// Resolve handles the events that Scan found, and all that follow from them.
func (l *Loop) Resolve(team blocks.Team) {
	s, outcome, first := l.main.scene, l.main.outcome, l.scanner.first
	if s.Stopped() {
		return
	}
	large, earlierHits, earlierVirial := isLarge(s) || l.pile.count > 0, len(outcome.Hits), outcome.Virial
	l.main.virials = l.main.virials[:0]
	switch {
	case l.pile.count > 0:
		l.runInSlabs(team, first)
	case large && suitsIslands(s, len(first)):
		l.runWithIslands(team, first)
	default:
		for i := 0; i < len(first) && !s.Stopped(); i++ {
			l.main.queue.push(first[i])
		}
		l.run()
	}
	l.sumBlows()
	outcome.Err = cmp.Or(outcome.Err, l.broad.Refusal(s))
	if large && !s.Stopped() {
		putInOrder(outcome.Hits[earlierHits:], s.Bodies)
		outcome.Virial = earlierVirial + sumInAnyOrder(l.main.virials)
	}
}

// Checkpoint says that the islands so far belong to a step that stands.
func (l *Loop) Checkpoint() { l.islands.logs = l.islands.logs[:0] }

// UndoIslands puts back the bodies that the islands of a stopped step have changed. They keep no other journal.
func (l *Loop) UndoIslands() { l.islands.undoAll(&l.main.predictor) }

func (l *Loop) runWithIslands(team blocks.Team, first []event) {
	l.regions = runRegions(team, l.regions, l.main.predictor, &l.islands, first)
	for _, r := range l.regions {
		for _, e := range r.left {
			rows := e.rows()
			l.reopen(rows[:])
			l.main.queue.push(e)
		}
	}
	l.run()
	l.islands.close(&l.main)
}

func (l *Loop) run() {
	l.runUntil(geom.Never)
	l.main.reset()
}

func (l *Loop) runUntil(end float64) {
	for s := l.main.scene; l.main.queue.dueBy(end) && !s.Stopped(); l.handled++ {
		if l.handled%eventsPerBeat == eventsPerBeat-1 {
			s.Beat()
		}
		var e event
		if due, orphaned := l.main.next(&e); due {
			var moved [2]int32
			for _, row := range l.handle(&e, moved[:0]) {
				l.parkIfSpent(row, e.time)
				l.broad.Retrack(l.main.scene, row)
				l.predict(row, e.time)
			}
		} else if orphaned {
			l.predict(e.row, e.time)
		}
	}
}

// handle lets an event happen. It appends to moved the rows that need a new prediction.
func (l *Loop) handle(e *event, moved []int32) []int32 {
	t, s := &l.main, l.main.scene
	for _, row := range e.rows() {
		if t.marks[row].turns == 0 && !s.Fixed(row) {
			s.Journal.Keep(s.Bodies, row)
		}
	}
	switch {
	case e.what == leavesBound:
		l.broad.Rebound(s, e.row, e.time)
		t.voidEvents(e.row)
	case e.what == liesOutside:
		m := &s.Bodies.Motion[e.row]
		m.Pos = s.Box.Confine(m.Pos, m.Radius)
		t.turn(e.row)
	case e.partner.Kind == scene.Body && merges(s, e.row, e.partner.Index):
		t.turn(e.row)
		t.turn(e.partner.Index)
		return append(moved, s.Merge(t.outcome, e.row, e.partner.Index, e.time))
	default:
		hit := t.meet(e)
		before := hit.A.Vel
		l.contacts.Answer(s, hit)
		change := before.Sub(hit.A.Vel)
		if linked(hit) && !hit.Busy {
			moved = l.carry(hit, moved)
		} else {
			moved = t.commit(hit, moved)
		}
		if hit.Wall != 0 {
			l.strike(hit, change)
		}
		if hit.Collapses {
			return l.collapse(hit, slices.Clone(moved))
		}
		return moved
	}
	return append(moved, e.row)
}

func linked(hit *contact.Hit) bool { return (hit.A.Scratch|hit.B.Scratch)&world.Linked != 0 }

// carry commits a hit that rods may pass on to other bodies, and appends the rows that it moves.
func (l *Loop) carry(hit *contact.Hit, moved []int32) []int32 {
	s := l.main.scene
	moved = l.main.commit(hit, l.links.Carry(s, &hit.Collision, hit.Now, moved))
	for _, row := range moved {
		l.broad.Retrack(s, row)
	}
	return moved
}

func (l *Loop) collapse(hit *contact.Hit, moved []int32) []int32 {
	moved, l.main.parting = l.contacts.Collapse(l.main.scene, hit, moved), [2]int32{}
	for _, row := range moved {
		l.main.turn(row)
		l.broad.Retrack(l.main.scene, row)
	}
	return moved
}

func merges(s *scene.Scene, a, b int32) bool {
	return s.Response(a, b).Kind == world.Merge && (s.Bodies.Trait[a].Scratch|s.Bodies.Trait[b].Scratch)&world.Parked == 0
}

func (l *Loop) predict(row int32, now float64) {
	near, _ := l.broad.Near(l.main.scene, row, &l.main.query, nil)
	l.reopen(near)
	l.main.predict(row, now, near)
}

// reopen undoes the finished islands of some rows, and queues their first events. The main timeline has not met those
// islands so far, so their events can catch up.
func (l *Loop) reopen(rows []int32) {
	for _, row := range rows {
		if l.islands.finished(&l.main.marks[row]) {
			for _, e := range l.islands.undo(&l.main.predictor, row) {
				l.main.queue.push(e)
			}
		}
	}
}

func (l *Loop) parkIfSpent(row int32, now float64) {
	s, marks := l.main.scene, l.main.marks
	if marks[row].turns <= mostTurns || s.Fixed(row) || l.handled <= eventAllowance+eventsPerBody*len(marks) {
		return
	}
	l.park(row, now)
}

func (l *Loop) park(row int32, now float64) {
	s := l.main.scene
	pos, vel := s.At(row, now)
	m, trait := &s.Bodies.Motion[row], &s.Bodies.Trait[row]
	m.Pos, m.Vel, m.Clock = pos, vec3{}, now
	trait.Flags, trait.Scratch = trait.Flags|world.Fixed, trait.Scratch|world.Parked
	l.parked = append(l.parked, parking{row, vel})
}

// Unpark frees the parked bodies after the move.
func (l *Loop) Unpark() {
	parked, bodies := l.parked, l.main.scene.Bodies
	for _, p := range parked {
		m, trait := &bodies.Motion[p.row], &bodies.Trait[p.row]
		m.Vel = m.Vel.Add(p.vel) // it has had the second half of the kick
		trait.Flags, trait.Scratch = trait.Flags&^world.Fixed, trait.Scratch&^world.Parked
	}
	l.parked = parked[:0]
}
