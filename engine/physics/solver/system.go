package solver

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
)

// system is a copy of one island, laid out for the sweeps.
type system struct {
	layout
	bodies  unknowns // two quads for each place: velocity and spin
	sides   []side   // by place
	effects []quad   // like the bodies: what all loads together add to them
}

// contents is the constraints of a tile.
type contents struct {
	batches []batch
	rollers []roller // beside the batches; empty if nothing resists rolling
	loads   unknowns // loadQuads for each batch
	torques unknowns // three for each roller
	owners  []*Load  // by lane of all batches
	ties    []tieBatch
	pulls   unknowns // one for each of those

	described Constraint
	strain    strain
	sums      [2]quad
	work      float64
	change    change // of the last sweep
}

// side is how one body of a constraint answers an impulse.
type side struct{ inverseMass, inverseMoment float64 }

// solve solves the island of a number.
func (y *system) solve(team blocks.Team, p *task, island int) {
	from, to := p.islands.starts[island], p.islands.starts[island+1]
	y.arrange(team, p, p.islands.order[from:to], p.order[from:to])
	y.bodies.resize(2 * len(y.rows))
	y.sides = blocks.Resized(y.sides, len(y.rows))
	y.inTurn(team, func(t *tile) {
		y.copyBodies(p, t)
		y.copyConstraints(p, t)
		y.copyTies(p, t)
	})
	all := noStrain
	for i := range y.tiles {
		all.add(y.tiles[i].strain)
	}
	y.converge(team, p, &all, p.islands.order[from:to])
	if p.Passing && y.temper(team, p, &all) {
		y.converge(team, p, &all, p.islands.order[from:to])
	}
	if !y.grounded && p.tied(island) {
		y.keepMomentum(p)
	}
	y.inTurn(team, func(t *tile) {
		y.copyBack(p, t)
		y.copyTiesBack(p, t)
	})
}

// copyBodies must run in the tile's turn, or before any: later tiles use its places.
func (y *system) copyBodies(p *task, t *tile) {
	bodies, rows, now := p.scene.Bodies, y.rows[t.fromPlace:t.toPlace], y.bodies.now[2*t.fromPlace:]
	// Spins are stored by age, so reading one often misses the cache. A short loop waits for many of them at once.
	for i, row := range rows {
		if row != Ground {
			now[2*i+1].set(bodies.Spin[bodies.Trait[row].Slot])
		}
	}
	t.strain = noStrain
	for i, row := range rows {
		if row == Ground {
			now[2*i].set(p.Drift)
			now[2*i+1], y.sides[t.fromPlace+i] = quad{}, side{}
			continue
		}
		m, mass := &bodies.Motion[row], bodies.Trait[row].Mass
		now[2*i].set(m.Vel)
		y.sides[t.fromPlace+i] = side{1 / mass, 1 / response.Moment(mass, m.Radius)}
		t.strain.addBody(mass)
	}
}

// copyConstraints fills in the batches, and gives the bodies the first guess.
func (y *system) copyConstraints(p *task, t *tile) {
	const inCache = 16 // batches
	t.batches, t.owners = blocks.Resized(t.batches, len(t.seats)), blocks.Resized(t.owners, lanes*len(t.seats))
	t.loads.resize(loadQuads * len(t.seats))
	t.rollers = t.rollers[:0]
	given := t.loads.last // no sweep has used it yet
	for from := 0; from < len(t.seats); from += inCache {
		to := min(from+inCache, len(t.seats))
		for i := from; i < to; i++ {
			y.copyBatch(p, t, i, (*[loadQuads]quad)(given[loadQuads*(i-from):]))
		}
		primeContacts(t.batches[from:to], t.loads.now[loadQuads*from:], given, y.bodies.now)
	}
}

func (y *system) copyBatch(p *task, t *tile, i int, given *[loadQuads]quad) {
	seats, b, loads, c := &t.seats[i], &t.batches[i], (*[loadQuads]quad)(t.loads.now[loadQuads*i:]), &t.described
	if seats.taken < lanes {
		*b, *loads, *given = batch{}, [loadQuads]quad{}, [loadQuads]quad{}
	}
	b.a, b.b = seats.a, seats.b
	owners := (*[lanes]*Load)(t.owners[lanes*i:])
	for lane := range min(lanes, seats.taken) {
		p.Describe(seats.constraint[lane], c)
		first, second := y.sides[b.a[lane]], y.sides[b.b[lane]]
		if first.inverseMass == 0 {
			y.moveGround(c, b.a[lane])
		} else if second.inverseMass == 0 {
			y.moveGround(c, b.b[lane])
		}
		b.set(lane, c, first, second)
		owners[lane] = c.Load
		c.Load.copyTo(loads, lane)
		c.Given.copyTo(given, lane)
		t.strain.addConstraint(c.Slow, c.Load.Normal*(first.inverseMass+second.inverseMass))
		if c.Rolling > 0 {
			t.makeRollers()
			t.rollers[i].set(lane, c, first, second)
			setLane(t.torques.now[3*i:], lane, c.Load.Rolling)
			t.rollers[i].give(y.bodies.now, b, lane, c.Load.Rolling.Sub(c.Given.Rolling))
		}
	}
}

func (l *Load) copyTo(loads *[loadQuads]quad, lane int) {
	loads[0][lane], loads[1][lane], loads[2][lane], loads[3][lane] = l.Normal, l.Friction.X, l.Friction.Y, l.Friction.Z
}

func (t *contents) makeRollers() {
	if len(t.rollers) == 0 {
		t.rollers = blocks.Resized(t.rollers, len(t.batches))
		t.torques.resize(3 * len(t.batches))
		clear(t.rollers)
		clear(t.torques.now)
	}
}

// moveGround gives a place of the ground its motion.
func (y *system) moveGround(c *Constraint, place int32) {
	y.bodies.now[2*place].add(c.GroundVel, 1)
	y.bodies.now[2*place+1].set(c.GroundSpin)
}

func (y *system) copyBack(p *task, t *tile) {
	bodies := p.scene.Bodies
	for place := t.fromPlace; place < t.toPlace; place++ {
		if row := y.rows[place]; row != Ground {
			bodies.Motion[row].Vel = y.bodies.now[2*place].vector()
			bodies.Spin[bodies.Trait[row].Slot] = y.bodies.now[2*place+1].vector()
		}
	}
	for i := range t.seats {
		seats, loads, owners := &t.seats[i], (*[loadQuads]quad)(t.loads.now[loadQuads*i:]), (*[lanes]*Load)(t.owners[lanes*i:])
		for lane := range min(lanes, seats.taken) {
			load := owners[lane]
			load.Normal, load.Friction, load.Rolling = loads[0][lane], laneOf(loads[1:], lane), vec3{}
			if len(t.rollers) > 0 {
				load.Rolling = laneOf(t.torques.now[3*i:], lane)
			}
			p.pressed[seats.constraint[lane]] = load.Normal > 0
		}
	}
	for i := 0; i < len(t.seats) && p.Loaded != nil; i++ {
		for _, index := range t.seats[i].constraint[:t.seats[i].taken] {
			if p.pressed[index] {
				p.Loaded(index)
			}
		}
	}
}
