package solver

// roller is the rolling resistance of a batch. It opposes any turning of one body against the other. The vector
// kernel knows the fields' order.
type roller struct {
	inverseA, inverseB quad // of the moments of inertia
	moment             quad // that an angular impulse feels
	rolling            quad
}

func (r *roller) set(lane int, c *Constraint, first, second side) {
	r.inverseA[lane], r.inverseB[lane] = first.inverseMoment, second.inverseMoment
	r.moment[lane], r.rolling[lane] = 1/(first.inverseMoment+second.inverseMoment), c.Rolling
}

func (r *roller) give(bodies []quad, b *batch, lane int, torque vec3) {
	bodies[2*b.a[lane]+1].add(torque, -r.inverseA[lane])
	bodies[2*b.b[lane]+1].add(torque, r.inverseB[lane])
}

// sweepRollersPlain is to rolling what sweepContactsPlain is to sliding.
func sweepRollersPlain(rollers []roller, batches []batch, loads, torques, bodies []quad, sums *[2]quad) {
	for i := range rollers {
		r, b, torque := &rollers[i], &batches[i], torques[3*i:][:3]
		for lane := range lanes {
			held, turning := laneOf(torque, lane), bodies[2*b.a[lane]+1].vector().Sub(bodies[2*b.b[lane]+1].vector())
			wanted := limited(held.AddScaled(turning, r.moment[lane]), r.rolling[lane]*loads[loadQuads*i][lane])
			more := wanted.Sub(held)
			r.give(bodies, b, lane, more)
			setLane(torque, lane, wanted)
			energy := float64(more.Dot(more) * (r.inverseA[lane] + r.inverseB[lane]))
			sums[0][lane], sums[1][lane] = sums[0][lane]+energy, max(sums[1][lane], energy*(b.inverseA[lane]+b.inverseB[lane]))
		}
	}
}
