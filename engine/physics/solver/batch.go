package solver

import "math"

const (
	lanes = 4
	// loadQuads is a batch's normal impulses, and then the three parts of their friction.
	loadQuads = 4
)

// quad is a value for each lane of a batch, or one vector and a zero.
type quad [lanes]float64

func (q *quad) set(v vec3) { q[0], q[1], q[2], q[3] = v.X, v.Y, v.Z, 0 }

func (q *quad) vector() vec3 { return vec3{X: q[0], Y: q[1], Z: q[2]} }

func (q *quad) add(v vec3, times float64) {
	q[0], q[1], q[2] = q[0]+float64(v.X*times), q[1]+float64(v.Y*times), q[2]+float64(v.Z*times)
}

func laneOf(parts []quad, lane int) vec3 {
	return vec3{X: parts[0][lane], Y: parts[1][lane], Z: parts[2][lane]}
}

func setLane(parts []quad, lane int, v vec3) {
	parts[0][lane], parts[1][lane], parts[2][lane] = v.X, v.Y, v.Z
}

// batch is four constraints that share no body. An unused lane is all zeros. The vector kernel knows the fields' order.
type batch struct {
	a, b                  [lanes]int32 // places
	normal                [3]quad
	armA, armB            quad
	inverseA, inverseB    quad // of the masses
	turnA, turnB          quad // spin per impulse
	mass, slipMass        quad // that an impulse feels along the normal, and across it
	mostClosing, friction quad
	mostFriction          quad
}

// set leaves the masses of a lane to primeContacts, and until then its turns are the inverse moments of inertia.
func (b *batch) set(lane int, c *Constraint, first, second side) {
	setLane(b.normal[:], lane, c.Normal)
	b.armA[lane], b.armB[lane], b.turnA[lane], b.turnB[lane] = c.ArmA, c.ArmB, first.inverseMoment, second.inverseMoment
	b.inverseA[lane], b.inverseB[lane] = first.inverseMass, second.inverseMass
	b.mostClosing[lane], b.friction[lane], b.mostFriction[lane] = c.MostClosing, c.Friction, c.MostFriction
}

// primeContactsPlain finishes the batches, and applies the loads less what the bodies have been given already.
func primeContactsPlain(batches []batch, loads, given, bodies []quad) {
	for i := range batches {
		b, load, had := &batches[i], loads[loadQuads*i:][:loadQuads], given[loadQuads*i:][:loadQuads]
		for lane := range lanes {
			turnA, turnB := b.turnA[lane]*b.armA[lane], b.turnB[lane]*b.armB[lane]
			b.turnA[lane], b.turnB[lane], b.mass[lane], b.slipMass[lane] = turnA, turnB, 0, 0
			if inverse := b.inverseA[lane] + b.inverseB[lane]; inverse != 0 {
				b.mass[lane], b.slipMass[lane] = 1/inverse, 1/(inverse+float64(turnA*b.armA[lane])+float64(turnB*b.armB[lane]))
			}
			// The normal has turned since the guess was found, so only the friction across it is kept.
			normal, friction := laneOf(b.normal[:], lane), laneOf(load[1:], lane)
			across := func(v vec3) vec3 { return v.Sub(normal.Scale(v.Dot(normal))) }
			setLane(load[1:], lane, across(friction))
			b.give(bodies, lane, load[0][lane]-had[0][lane], across(friction.Sub(laneOf(had[1:], lane))))
		}
	}
}

// give applies an impulse to the bodies of a lane, and returns it as one vector.
func (b *batch) give(bodies []quad, lane int, along float64, across vec3) vec3 {
	normal := laneOf(b.normal[:], lane)
	impulse, twist := across.AddScaled(normal, along), normal.Cross(across)
	first, second := bodies[2*b.a[lane]:], bodies[2*b.b[lane]:]
	first[0].add(impulse, -b.inverseA[lane])
	first[1].add(twist, -b.turnA[lane])
	second[0].add(impulse, b.inverseB[lane])
	second[1].add(twist, -b.turnB[lane])
	return impulse
}

// sweepContactsPlain extrapolates the loads, and solves each constraint in turn as if it were the only one. By lane, it adds
// the energy of what it changes to sums[0], and raises sums[1] to the squared speed.
func sweepContactsPlain(batches []batch, loads, last, bodies []quad, momentum float64, sums *[2]quad) {
	extrapolatePlain(loads, last, momentum)
	for i := range batches {
		b, load := &batches[i], loads[loadQuads*i:][:loadQuads]
		for lane := range lanes {
			first, second, normal := bodies[2*b.a[lane]:], bodies[2*b.b[lane]:], laneOf(b.normal[:], lane)
			vel := first[0].vector().Sub(second[0].vector())
			spin := first[1].vector().Scale(b.armA[lane]).AddScaled(second[1].vector(), b.armB[lane])
			closing := vel.Dot(normal)
			pressed := max(load[0][lane]+float64((closing-b.mostClosing[lane])*b.mass[lane]), 0)
			slip, held := vel.AddScaled(normal, -closing).Add(spin.Cross(normal)), laneOf(load[1:], lane)
			friction := limited(held.AddScaled(slip, b.slipMass[lane]), min(b.friction[lane]*pressed, b.mostFriction[lane]))
			impulse := b.give(bodies, lane, pressed-load[0][lane], friction.Sub(held))
			load[0][lane] = pressed
			setLane(load[1:], lane, friction)
			inverse := b.inverseA[lane] + b.inverseB[lane]
			energy := float64(impulse.Dot(impulse) * inverse)
			sums[0][lane], sums[1][lane] = sums[0][lane]+energy, max(sums[1][lane], energy*inverse)
		}
	}
}

// limited shortens a vector to a length, in the very steps of the vector kernel.
func limited(v vec3, most float64) vec3 {
	if share := most / math.Sqrt(v.Dot(v)); share < 1 {
		return v.Scale(share)
	}
	return v
}
