package physics

import (
	"sync"
	"unsafe"

	"rubble/engine/world"
)

const (
	mostIslandFirsts = 24
	// mostIslandHandled stays below busyTurns and mostTurns, so that those are the main timeline's affair.
	mostIslandHandled = 60
	// Memory is asked for this many events ahead, and the neighbour lists half as many.
	prefetchAhead = 6
)

// archipelago is the islands of one region. It changes only the rows from lo up to hi.
type archipelago struct {
	timeline        timeline
	region          int32
	lo, hi, inCells int32
	given           []event // the first events of the region's own rows
	left            []event // those for the main timeline

	finished []island
	firsts   []event
	changes  []change
	tally    Outcome
	done     sync.WaitGroup

	// Of the island in hand.
	trying []event
	failed bool
	met    int32 // a row of a finished island, or -1
}

type span struct{ from, to int32 }

type island struct {
	firsts, changes, hits span
	collisions, wallHits  int32
	virial                float64
	undone                bool
}

// change is a body as it was before a hit.
type change struct {
	pos, vel, spin vec3
	clock          float64
	swerve         float64 // how far the new course, run backwards, strays from the old
	row            int32
	flags          world.Flags
	spun           bool
}

func newArchipelago(s *Stepper, region int32) *archipelago {
	a := &archipelago{region: region}
	a.timeline.Stepper, a.timeline.outcome, a.timeline.island = s, &a.tally, a
	return a
}

func (a *archipelago) reset(lo, hi, inCells int32) {
	a.lo, a.hi, a.inCells = lo, hi, inCells
	a.done.Add(1)
	a.given, a.left, a.finished, a.firsts, a.changes = a.given[:0], a.left[:0], a.finished[:0], a.firsts[:0], a.changes[:0]
	a.tally.Hits = a.tally.Hits[:0]
}

func (a *archipelago) finishAll() {
	defer a.done.Done()
	// Growing by append would leave several times as much behind as garbage.
	count := len(a.given)
	a.finished, a.firsts, a.changes = roomFor(a.finished, count), roomFor(a.firsts, count+count/2), roomFor(a.changes, 3*count)
	for i := range a.given {
		if i+prefetchAhead < len(a.given) {
			a.timeline.prefetchFor(a.given[i:])
		}
		a.finish(a.given[i])
	}
}

// prefetchFor asks for what coming events will read, each link of the chain when the one before has had time to arrive.
func (s *Stepper) prefetchFor(coming []event) {
	for _, row := range coming[prefetchAhead].rows() {
		s.prefetchBody(row)
		prefetch(unsafe.Pointer(&s.lists.entry[max(row-1, 0)]), unsafe.Pointer(&s.lists.entry[row]), unsafe.Pointer(&s.lists.bound[row]))
	}
	for _, row := range coming[prefetchAhead/2].rows() {
		earlier, later := s.lists.gridNeighbors(row)
		prefetch(unsafe.Pointer(unsafe.SliceData(earlier)), unsafe.Pointer(unsafe.SliceData(later)), unsafe.Pointer(&s.tracks[row]))
	}
	for _, row := range coming[1].rows() {
		earlier, later := s.lists.gridNeighbors(row)
		prefetchTracks(&s.tracks[0], earlier, later)
	}
}

// rows returns the bodies of an event: the one twice if there is no other.
func (e *event) rows() [2]int32 {
	if e.b < 0 {
		return [2]int32{e.a, e.a}
	}
	return [2]int32{e.a, e.b}
}

func (s *Stepper) prefetchBody(row int32) {
	prefetch(unsafe.Pointer(&s.bodies.Motion[row]), unsafe.Pointer(&s.bodies.Trait[row]), unsafe.Pointer(&s.marks[row]))
}

// finish makes an island of a first event, taking in the finished ones that it meets, or leaves it to the main timeline.
func (a *archipelago) finish(first event) {
	s := &a.timeline
	a.trying, a.failed = append(a.trying[:0], first), false
	for _, row := range first.rows() {
		if a.failed = a.failed || !a.readable(row); !a.failed && s.finished(row) {
			a.takeIn(row)
		}
	}
	for !a.failed {
		changes, hits := len(a.changes), len(a.tally.Hits)
		a.tally, a.met = Outcome{Hits: a.tally.Hits}, -1
		s.queue.clear()
		for _, each := range a.trying {
			s.queue.push(each)
		}
		s.run()
		if a.failed = a.failed || a.tally.Err != nil; !a.failed && a.met < 0 {
			a.keep(changes, hits)
			return
		}
		s.restore(a.changes[changes:])
		a.changes, a.tally.Hits = a.changes[:changes], a.tally.Hits[:hits]
		if !a.failed {
			a.takeIn(a.met)
		}
	}
	a.left = append(a.left, a.trying...)
}

// takeIn joins the finished island of a row to the one in hand.
func (a *archipelago) takeIn(row int32) {
	s := a.timeline.Stepper
	region := s.islands.regions[s.marks[row].region]
	other := &region.finished[s.marks[row].island]
	a.failed = len(a.trying)+int(other.firsts.to-other.firsts.from) > mostIslandFirsts
	for _, each := range region.changes[other.changes.from:other.changes.to] {
		a.failed = a.failed || !a.writable(each.row)
	}
	for _, each := range region.firsts[other.firsts.from:other.firsts.to] {
		a.failed = a.failed || !a.readable(each.a) || each.b >= 0 && !a.readable(each.b)
	}
	if !a.failed {
		a.trying = append(a.trying, s.undoIsland(row)...)
	}
}

func (a *archipelago) keep(firstChange, firstHit int) {
	s, changes := a.timeline.Stepper, a.changes[firstChange:]
	for i := range changes {
		row := changes[i].row
		s.lens.widen(&s.tracks[row], changes[i].swerve)
		s.marks[row] = mark{era: s.islands.era, region: int16(a.region), island: int32(len(a.finished))}
	}
	a.finished = append(a.finished, island{
		firsts:  span{int32(len(a.firsts)), int32(len(a.firsts) + len(a.trying))},
		changes: span{int32(firstChange), int32(len(a.changes))}, hits: span{int32(firstHit), int32(len(a.tally.Hits))},
		collisions: int32(a.tally.Collisions), wallHits: int32(a.tally.WallHits), virial: a.tally.Virial,
	})
	a.firsts = append(a.firsts, a.trying...)
}

func (a *archipelago) writable(row int32) bool { return row >= a.lo && row < a.hi }

// readable also holds for the rows beyond the grid, which no island changes.
func (a *archipelago) readable(row int32) bool { return a.writable(row) || row >= a.inCells }

func (a *archipelago) mayRead(pairs []pair) bool {
	for _, p := range pairs {
		if !a.readable(p.b) {
			a.failed = true
		}
	}
	return !a.failed
}

func (a *archipelago) goesOn() bool {
	a.failed = a.failed || a.timeline.handled >= mostIslandHandled
	return !a.failed && a.met < 0
}

// admits reports whether an event is a plain bounce of the region's bodies. If not, the island fails.
func (a *archipelago) admits(e *event) bool {
	s, rows := a.timeline.Stepper, e.rows()
	traitA, traitB := &s.bodies.Trait[rows[0]], &s.bodies.Trait[rows[1]]
	a.failed = e.b < firstWall || e.b >= 0 && s.plan.Responses.of(traitA, traitB).Kind != world.Bounce ||
		traitA.Flags&world.Fixed == 0 && !a.writable(rows[0]) || traitB.Flags&world.Fixed == 0 && !a.writable(rows[1])
	return !a.failed
}

// remember notes a body as it is, before the ball is written over it.
func (a *archipelago) remember(ball *Ball, row int32, now float64, spin bool) {
	s := a.timeline.Stepper
	m := &s.bodies.Motion[row]
	pos, vel := s.at(row, now)
	a.changes = append(a.changes, change{pos: m.Pos, vel: m.Vel, clock: m.Clock, row: row, flags: s.bodies.Trait[row].Flags, spun: spin})
	before := &a.changes[len(a.changes)-1]
	if before.swerve = ball.Vel.Sub(vel).Length() * now; ball.Pos != pos {
		a.failed = true
	}
	if spin {
		before.spin = s.bodies.Spin[ball.Slot]
	}
}
