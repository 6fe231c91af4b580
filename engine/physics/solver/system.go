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
	if p.Passing && y.temper(p, all.mostSlow) {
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
	bodies := p.scene.Bodies
	t.strain = noStrain
	for place := t.fromPlace; place < t.toPlace; place++ {
		vel, spin, answer := p.Drift, vec3{}, side{}
		if row := y.rows[place]; row != Ground {
			m, trait := &bodies.Motion[row], &bodies.Trait[row]
			vel, spin, answer = m.Vel, bodies.Spin[trait.Slot], side{1 / trait.Mass, 1 / response.Moment(trait.Mass, m.Radius)}
			t.strain.addBody(trait.Mass)
		}
		y.bodies.now[2*place].set(vel)
		y.bodies.now[2*place+1].set(spin)
		y.sides[place] = answer
	}
}

// copyConstraints fills in the batches, and gives the bodies the first guess.
func (y *system) copyConstraints(p *task, t *tile) {
	t.batches, t.owners = blocks.Resized(t.batches, len(t.seats)), blocks.Resized(t.owners, lanes*len(t.seats))
	t.loads.resize(loadQuads * len(t.seats))
	t.rollers = t.rollers[:0]
	c := &t.described
	for i := range t.seats {
		seats, b, loads := &t.seats[i], &t.batches[i], (*[loadQuads]quad)(t.loads.now[loadQuads*i:])
		if seats.taken < lanes {
			*b, *loads = batch{}, [loadQuads]quad{}
		}
		b.a, b.b = seats.a, seats.b
		for lane, index := range seats.constraint[:seats.taken] {
			p.Describe(index, c)
			first, second := y.sideOf(c, b.a[lane]), y.sideOf(c, b.b[lane])
			b.set(lane, c, first, second)
			t.owners[lanes*i+lane] = c.Load
			t.strain.slow, t.strain.mostSlow = min(t.strain.slow, c.Slow), max(t.strain.mostSlow, c.Slow)
			t.strain.depth += c.Load.Normal * (first.inverseMass + second.inverseMass) / c.Slow
			// The normal has turned since the guess was found, so only the friction across it is kept.
			across := func(v vec3) vec3 { return v.AddScaled(c.Normal, -v.Dot(c.Normal)) }
			loads[0][lane] = c.Load.Normal
			setLane(loads[1:], lane, across(c.Load.Friction))
			b.give(y.bodies.now, lane, c.Load.Normal-c.Given.Normal, across(c.Load.Friction.Sub(c.Given.Friction)))
			if c.Rolling > 0 {
				t.makeRollers()
				t.rollers[i].set(lane, c, first, second)
				setLane(t.torques.now[3*i:], lane, c.Load.Rolling)
				t.rollers[i].give(y.bodies.now, b, lane, c.Load.Rolling.Sub(c.Given.Rolling))
			}
		}
	}
}

func (t *contents) makeRollers() {
	if len(t.rollers) == 0 {
		t.rollers = blocks.Resized(t.rollers, len(t.batches))
		t.torques.resize(3 * len(t.batches))
		clear(t.rollers)
		clear(t.torques.now)
	}
}

// sideOf also gives a place of the ground its motion.
func (y *system) sideOf(c *Constraint, place int32) side {
	answer := y.sides[place]
	if answer.inverseMass == 0 {
		y.bodies.now[2*place].add(c.GroundVel, 1)
		y.bodies.now[2*place+1].set(c.GroundSpin)
	}
	return answer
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
		seats, loads := &t.seats[i], t.loads.now[loadQuads*i:][:loadQuads]
		for lane, index := range seats.constraint[:seats.taken] {
			load := t.owners[lanes*i+lane]
			load.Normal, load.Friction, load.Rolling = loads[0][lane], laneOf(loads[1:], lane), vec3{}
			if len(t.rollers) > 0 {
				load.Rolling = laneOf(t.torques.now[3*i:], lane)
			}
			if p.pressed[index] = load.Normal > 0; p.pressed[index] && p.Loaded != nil {
				p.Loaded(index)
			}
		}
	}
}
