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

// tie returns the tie of a constraint's index, or nil.
func (p *task) tie(index int32) *Tie {
	if first := len(p.Edges) - len(p.Ties); int(index) >= first {
		return &p.Ties[int(index)-first]
	}
	return nil
}

// tied reports whether an island has a tie. Those come last among its members.
func (p *task) tied(island int) bool {
	members := p.islands.members(island)
	return p.tie(members[len(members)-1]) != nil
}

// tieBatch is to ties what batch is to constraints.
type tieBatch struct {
	a, b               [lanes]int32
	normal             [3]quad
	inverseA, inverseB quad
	reach, parting     quad
	mass, yield        quad // the pull for a unit of speed; the share of the way to base that it also goes
	base, least, most  quad
}

func (b *tieBatch) set(lane int, tie *Tie, inverseA, inverseB float64) {
	setLane(b.normal[:], lane, tie.Normal)
	b.inverseA[lane], b.inverseB[lane], b.reach[lane], b.parting[lane] = inverseA, inverseB, tie.Reach, tie.Parting
	b.mass[lane], b.yield[lane] = 1/(inverseA+inverseB+tie.Compliance), 1/(1+(inverseA+inverseB)/tie.Compliance)
	b.base[lane], b.least[lane], b.most[lane] = tie.Base, tie.Least, tie.Most
}

func (b *tieBatch) give(bodies []quad, lane int, pull float64) {
	impulse := laneOf(b.normal[:], lane).Scale(pull)
	bodies[2*b.a[lane]].add(impulse, b.inverseA[lane])
	bodies[2*b.b[lane]].add(impulse, -b.inverseB[lane])
}

// sweepTiesPlain is to ties what sweepContactsPlain is to constraints.
func sweepTiesPlain(batches []tieBatch, pulls, bodies []quad, sums *[2]quad) {
	for i := range batches {
		b := &batches[i]
		for lane, pull := range pulls[i] {
			vel, normal := bodies[2*b.b[lane]].vector().Sub(bodies[2*b.a[lane]].vector()), laneOf(b.normal[:], lane)
			parting, square := vel.Dot(normal), float64(b.reach[lane]*b.reach[lane])
			across := vel.AddScaled(normal, -parting)
			// A tie that turns by over 60 degrees in the span is beyond following.
			parting += b.reach[lane] - math.Sqrt(max(square-across.Dot(across), square*0.25))
			wanted := float64((parting-b.parting[lane])*b.mass[lane]) + (float64((b.base[lane]-pull)*b.yield[lane]) + pull)
			pulls[i][lane] = min(max(wanted, b.least[lane]), b.most[lane])
			more := pulls[i][lane] - pull
			b.give(bodies, lane, more)
			speed := more * (b.inverseA[lane] + b.inverseB[lane])
			sums[0][lane], sums[1][lane] = sums[0][lane]+float64(more*speed), max(sums[1][lane], speed*speed)
		}
	}
}

// copyTies fills in the batches of ties, and gives the bodies the first guess.
func (y *system) copyTies(p *task, t *tile) {
	t.ties = blocks.Resized(t.ties, len(t.tieSeats))
	t.pulls.resize(len(t.tieSeats))
	for i := range t.tieSeats {
		seats, b, pulls := &t.tieSeats[i], &t.ties[i], &t.pulls.now[i]
		if seats.taken < lanes {
			*b, *pulls = tieBatch{}, quad{}
		}
		b.a, b.b = seats.a, seats.b
		for lane, index := range seats.constraint[:seats.taken] {
			tie, inverseA, inverseB := p.tie(index), y.sides[b.a[lane]].inverseMass, y.sides[b.b[lane]].inverseMass
			b.set(lane, tie, inverseA, inverseB)
			pulls[lane] = min(max(tie.Pull, tie.Least), tie.Most)
			b.give(y.bodies.now, lane, pulls[lane]-tie.Given)
			t.strain.slow = min(t.strain.slow, tie.Slow)
			t.strain.depth += math.Abs(pulls[lane]) * (inverseA + inverseB) / tie.Slow
		}
	}
}

func (y *system) copyTiesBack(p *task, t *tile) {
	for i := range t.tieSeats {
		for lane, index := range t.tieSeats[i].constraint[:t.tieSeats[i].taken] {
			tie := p.tie(index)
			tie.Pull, tie.Grounded = t.pulls.now[i][lane], y.grounded
		}
	}
}

// keepMomentum takes the rounding out of a free island's velocities. Where it has more ties than it needs,
// their pulls can be far larger than their net effect, and so is their rounding.
func (y *system) keepMomentum(p *task) {
	bodies, gained, mass := p.scene.Bodies, vec3{}, 0.0
	for place, row := range y.rows {
		if row != Ground {
			own := bodies.Trait[row].Mass
			gained, mass = gained.AddScaled(y.bodies.now[2*place].vector().Sub(bodies.Motion[row].Vel), own), mass+own
		}
	}
	for place, row := range y.rows {
		if row != Ground {
			y.bodies.now[2*place].add(gained, -1/mass)
		}
	}
}
