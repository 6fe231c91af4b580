package solver

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

// system is a copy of one island, laid out for the sweeps.
type system struct {
	layout
	batches []batch
	rollers []roller // beside the batches; empty if nothing resists rolling

	bodies  unknowns // two quads for each place: velocity and spin
	loads   unknowns // loadQuads for each batch
	torques unknowns // three for each roller
}

func (y *system) solve(team blocks.Team, p *problem, members []int32) {
	y.arrange(p, members)
	slow, rolls := world.Largest, false
	for _, index := range members {
		slow, rolls = min(slow, p.constraints[index].Slow), rolls || p.constraints[index].Rolling > 0
	}
	y.batches, y.rollers = blocks.Resized(y.batches, len(y.seats)), y.rollers[:0]
	if rolls {
		y.rollers = blocks.Resized(y.rollers, len(y.seats))
	}
	y.bodies.resize(2 * len(y.rows))
	y.loads.resize(loadQuads * len(y.batches))
	y.torques.resize(3 * len(y.rollers))
	y.atOnce(team, func(t *tile) { y.copyBodies(p, t) })
	y.inTurn(team, func(t *tile) { y.copyConstraints(p, t) })
	y.converge(team, p, len(members), slow)
	y.atOnce(team, func(t *tile) { y.copyBack(p, t) })
}

func (y *system) copyBodies(p *problem, t *tile) {
	bodies := p.scene.Bodies
	for place := t.fromPlace; place < t.toPlace; place++ {
		vel, spin := p.drift, vec3{}
		if row := y.rows[place]; row != unused {
			vel, spin = bodies.Motion[row].Vel, bodies.Spin[bodies.Trait[row].Slot]
		}
		y.bodies.now[2*place], y.bodies.now[2*place+1] = quadOf(vel), quadOf(spin)
	}
}

// copyConstraints fills in the batches, and gives the bodies the first guess.
func (y *system) copyConstraints(p *problem, t *tile) {
	for i := t.from; i < t.to; i++ {
		seats, b, loads := &y.seats[i], &y.batches[i], y.loads.now[loadQuads*i:][:loadQuads]
		*b = batch{a: seats.a, b: seats.b}
		clear(loads)
		if len(y.rollers) > 0 {
			y.rollers[i] = roller{}
			clear(y.torques.now[3*i:][:3])
		}
		for lane, index := range seats.constraint[:seats.taken] {
			c := &p.constraints[index]
			first, second := y.sideOf(p, c.A, b.a[lane]), y.sideOf(p, c.B, b.b[lane])
			b.set(lane, c, first, second)
			// The normal has turned since the guess was found, so only the friction across it is kept.
			across := func(v vec3) vec3 { return v.AddScaled(c.Normal, -v.Dot(c.Normal)) }
			loads[0][lane] = c.Load.Normal
			setLane(loads[1:], lane, across(c.Load.Friction))
			b.give(y.bodies.now, lane, c.Load.Normal-c.Given.Normal, across(c.Load.Friction.Sub(c.Given.Friction)))
			if len(y.rollers) > 0 {
				y.rollers[i].set(lane, c, first, second)
				setLane(y.torques.now[3*i:], lane, c.Load.Rolling)
				y.rollers[i].give(y.bodies.now, b, lane, c.Load.Rolling.Sub(c.Given.Rolling))
			}
		}
	}
}

// side is how one body of a constraint answers an impulse.
type side struct{ inverseMass, inverseMoment float64 }

// sideOf also gives the place of a fixed body its spin, which drags what lies on it.
func (y *system) sideOf(p *problem, row, place int32) side {
	if row == Wall {
		return side{}
	}
	bodies := p.scene.Bodies
	trait := &bodies.Trait[row]
	if trait.Flags&world.Fixed != 0 {
		y.bodies.now[2*place+1] = quadOf(bodies.Spin[trait.Slot])
		return side{}
	}
	return side{1 / trait.Mass, 1 / response.Moment(trait.Mass, bodies.Motion[row].Radius)}
}

func (y *system) copyBack(p *problem, t *tile) {
	bodies := p.scene.Bodies
	for place := t.fromPlace; place < t.toPlace; place++ {
		if row := y.rows[place]; row != unused {
			bodies.Motion[row].Vel = y.bodies.now[2*place].vector()
			bodies.Spin[bodies.Trait[row].Slot] = y.bodies.now[2*place+1].vector()
		}
	}
	for i := t.from; i < t.to; i++ {
		loads := y.loads.now[loadQuads*i:]
		for lane, index := range y.seats[i].constraint[:y.seats[i].taken] {
			load := p.constraints[index].Load
			*load = Load{Normal: loads[0][lane], Friction: laneOf(loads[1:], lane)}
			if len(y.rollers) > 0 {
				load.Rolling = laneOf(y.torques.now[3*i:], lane)
			}
		}
	}
}
