package solver

import "rubble/engine/physics/blocks"

// rescale multiplies all loads by one factor. Without friction, it is that at which they do no work on balance. That takes
// out the error that the sweeps are slowest with: a whole pile that bobs up and down, as if its lighter bodies were springs.
// The pulls of ties stay as they are.
func (y *system) rescale(team blocks.Team) {
	y.effects = blocks.Resized(y.effects, len(y.bodies.now))
	clear(y.effects)
	y.inTurn(team, y.sumEffects)
	twiceEnergy := 0.0
	for place, side := range y.sides {
		if side.inverseMass != 0 {
			vel, spin := y.effects[2*place].vector(), y.effects[2*place+1].vector()
			twiceEnergy += vel.Dot(vel)/side.inverseMass + spin.Dot(spin)/side.inverseMoment
		}
	}
	// Where constraints have no solution, loads that cancel each other would ask for ever more.
	if more := y.work() / twiceEnergy; more >= -1 && more <= 1 {
		for i := range y.effects {
			y.bodies.now[i].add(y.effects[i].vector(), more)
		}
		for i := range y.tiles {
			y.tiles[i].scaleLoads(1 + more)
		}
	}
}

// work adds up what the tiles have just found.
func (y *system) work() (work float64) {
	for i := range y.tiles {
		work += y.tiles[i].work
	}
	return work
}

// sumEffects adds up what a tile's loads do to the bodies, and the work of the normal ones against what still closes too fast.
func (y *system) sumEffects(t *tile) {
	t.work = 0
	for i := range t.batches {
		b, loads := &t.batches[i], t.loads.now[loadQuads*i:][:loadQuads]
		for lane := range lanes {
			vel := y.bodies.now[2*b.a[lane]].vector().Sub(y.bodies.now[2*b.b[lane]].vector())
			t.work += float64(loads[0][lane] * (vel.Dot(laneOf(b.normal[:], lane)) - b.mostClosing[lane]))
			b.give(y.effects, lane, loads[0][lane], laneOf(loads[1:], lane))
			if len(t.rollers) > 0 {
				t.rollers[i].give(y.effects, b, lane, laneOf(t.torques.now[3*i:], lane))
			}
		}
	}
}

// scaleLoads leaves the ties, and the bodies, to its caller.
func (t *contents) scaleLoads(factor float64) {
	scale(t.loads.now, factor)
	scale(t.torques.now[:3*len(t.rollers)], factor)
}

func scale(values []quad, factor float64) {
	for i := range values {
		for lane := range lanes {
			values[i][lane] *= factor
		}
	}
}
