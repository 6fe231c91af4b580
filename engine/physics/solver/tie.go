package solver

import (
	"math"

	"rubble/engine/physics/blocks"
)

// Tie pulls two centres together, or pushes them apart. It is a constraint with two sides and no friction, and may be soft:
//
//	Pull = Base + (the speed at which the two part - Parting) / Compliance, but from Least to Most
type Tie struct {
	Edge   Edge
	Normal vec3 // from the first to the second
	// Reach is the tie's length over the time to cover. Motion across the normal then counts as parting, as far as it
	// would lengthen the tie. With 0 it does not.
	Reach            float64
	Parting          float64
	Base, Compliance float64 // 0 is rigid, and infinity leaves the pull at Base
	Least, Most      float64
	Slow             float64 // as in Constraint
	Pull             float64 // an impulse: the first guess, and then the solution
	Given            float64 // what the bodies have had of it already
	Grounded         bool    // set by the solver: its island is held by the ground
}

// laidTie is a tie as a sweep reads it.
type laidTie struct {
	a, b               int32 // places
	normal             vec3
	inverseA, inverseB float64
	reach, parting     float64
	mass, yield        float64 // the pull for a unit of speed; the share of the way to base that it also goes
	base, least, most  float64
}

// ties is those of a tile, in the order of their seats. Neighbours then seldom share a body, so the processor can
// work on several at once.
type ties struct {
	laid  []laidTie
	pulls unknowns // a lane for each
}

// tie returns the tie of a constraint's index, or nil.
func (p *task) tie(index int32) *Tie {
	if first := len(p.Edges) - len(p.Ties); int(index) >= first {
		return &p.Ties[int(index)-first]
	}
	return nil
}

// copyTies lays out the ties of a tile, and gives the bodies the first guess.
func (y *system) copyTies(p *task, t *tile) {
	t.ties.laid = t.ties.laid[:0]
	t.ties.pulls.resize(len(t.tieSeats))
	clear(t.ties.pulls.now)
	for i := range t.tieSeats {
		seats := &t.tieSeats[i]
		for lane, index := range seats.constraint[:seats.taken] {
			tie, a, b, at := p.tie(index), seats.a[lane], seats.b[lane], len(t.ties.laid)
			inverseA, inverseB := y.sides[a].inverseMass, y.sides[b].inverseMass
			inverse, pull := inverseA+inverseB, min(max(tie.Pull, tie.Least), tie.Most)
			t.ties.laid = append(t.ties.laid, laidTie{
				a, b, tie.Normal, inverseA, inverseB, tie.Reach, tie.Parting,
				1 / (inverse + tie.Compliance), 1 / (1 + inverse/tie.Compliance), tie.Base, tie.Least, tie.Most,
			})
			t.ties.pulls.now[at/lanes][at%lanes] = pull
			t.ties.laid[at].give(y.bodies.now, pull-tie.Given)
			t.strain.slow = min(t.strain.slow, tie.Slow)
			t.strain.depth += math.Abs(pull) * inverse / tie.Slow
		}
	}
	t.ties.pulls.resize(blocks.Of(len(t.ties.laid), lanes))
}

func (l *laidTie) give(bodies []quad, pull float64) {
	bodies[2*l.a].add(l.normal, pull*l.inverseA)
	bodies[2*l.b].add(l.normal, -pull*l.inverseB)
}

// sweep is to ties what sweepContactsPlain is to contacts.
func (t *ties) sweep(bodies []quad, sums *[2]quad) {
	energy, worst := sums[0][0], sums[1][0]
	for i := range t.laid {
		l, pull := &t.laid[i], &t.pulls.now[uint(i)/lanes][uint(i)%lanes]
		vel := bodies[2*l.b].vector().Sub(bodies[2*l.a].vector())
		parting := vel.Dot(l.normal)
		if l.reach > 0 {
			// A tie that turns by over 60 degrees in the span is beyond following.
			square := float64(l.reach * l.reach)
			left := square - (vel.Dot(vel) - float64(parting*parting))
			if left < square/4 {
				left = square / 4
			}
			parting += l.reach - math.Sqrt(left)
		}
		// These tests seldom hold, so they are cheaper than min and max.
		wanted := *pull + float64((parting-l.parting)*l.mass) + float64((l.base-*pull)*l.yield)
		if wanted < l.least {
			wanted = l.least
		} else if wanted > l.most {
			wanted = l.most
		}
		more := wanted - *pull
		*pull = wanted
		bodies[2*l.a].add(l.normal, more*l.inverseA)
		bodies[2*l.b].add(l.normal, -more*l.inverseB)
		speed := more * (l.inverseA + l.inverseB)
		energy += float64(more * speed)
		if speed*speed > worst {
			worst = speed * speed
		}
	}
	sums[0][0], sums[1][0] = energy, worst
}

func (y *system) copyTiesBack(p *task, t *tile) {
	at := 0
	for i := range t.tieSeats {
		for _, index := range t.tieSeats[i].constraint[:t.tieSeats[i].taken] {
			tie := p.tie(index)
			tie.Pull, tie.Grounded = t.ties.pulls.now[at/lanes][at%lanes], y.grounded
			at++
		}
	}
}
