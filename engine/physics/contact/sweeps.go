package contact

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// constraints are those of one stage, between bodies or against walls.
type constraints struct {
	normals   []normalConstraint
	contacts  []*contact           // beside normals
	frictions []frictionConstraint // of the contacts with friction

	// The warm start's impulses. They are given only once all constraints have been made from the same velocities.
	firstNormal   []float64
	firstFriction []vec3
}

// normalConstraint keeps two bodies from closing faster than they may.
type normalConstraint struct {
	velA, velB         *vec3
	normal             vec3
	inverseA, inverseB float64 // of the masses
	mass               float64 // that an impulse along the normal feels
	mostClosing        float64
	impulse            float64
}

// frictionConstraint stops the slip at a contact, as far as its normal impulse allows.
type frictionConstraint struct {
	normal         int32 // the index of its normal constraint
	spinA, spinB   *vec3
	armA, armB     float64
	turnA, turnB   float64 // spin per impulse
	mass, friction float64
	impulse        vec3
}

// side is one body of a constraint.
type side struct {
	vel, spin         *vec3
	inverseMass, turn float64
}

func sideOf(bodies *world.Bodies, row int32, arm float64) side {
	motion, trait := &bodies.Motion[row], &bodies.Trait[row]
	inverse := response.InverseMass(trait)
	return side{&motion.Vel, &bodies.Spin[trait.Slot], inverse, response.SpinPerImpulse(inverse, arm, motion.Radius)}
}

// add makes the constraints of a contact. The sweeps begin at the load start, of which the bodies have had given.
func (c *constraints) add(of *contact, m *manifold, a, b *side, mostClosing float64, start, given load) {
	inverse := a.inverseMass + b.inverseMass
	if m.friction > 0 {
		// The normal has turned since the load was found, so only its tangential part is kept.
		along := func(v vec3) vec3 { return v.AddScaled(m.Normal, -v.Dot(m.Normal)) }
		c.frictions = append(c.frictions, frictionConstraint{
			int32(len(c.normals)), a.spin, b.spin, m.ArmA, m.ArmB, a.turn, b.turn,
			1 / (inverse + a.turn*m.ArmA + b.turn*m.ArmB), m.friction, along(start.friction),
		})
		c.firstFriction = append(c.firstFriction, along(start.friction.Sub(given.friction)))
	}
	c.normals = append(c.normals,
		normalConstraint{a.vel, b.vel, m.Normal, a.inverseMass, b.inverseMass, 1 / inverse, mostClosing, start.normal})
	c.contacts, c.firstNormal = append(c.contacts, of), append(c.firstNormal, start.normal-given.normal)
}

func (c *constraints) start() {
	for i, impulse := range c.firstNormal {
		c.normals[i].give(impulse)
	}
	for i, impulse := range c.firstFriction {
		c.frictions[i].give(&c.normals[c.frictions[i].normal], impulse)
	}
}

func (c *constraints) sweep() {
	for i := range c.frictions {
		f := &c.frictions[i]
		n := &c.normals[f.normal]
		touch := response.Meeting{Normal: n.normal, ArmA: f.armA, ArmB: f.armB}
		slip := touch.Slip(*n.velA, *n.velB, *f.spinA, *f.spinB)
		impulse := geom.Limited(f.impulse.AddScaled(slip, f.mass), f.friction*n.impulse)
		f.give(n, impulse.Sub(f.impulse))
		f.impulse = impulse
	}
	for i := range c.normals {
		n := &c.normals[i]
		change := max(-n.impulse, (n.velA.Sub(*n.velB).Dot(n.normal)-n.mostClosing)*n.mass)
		n.impulse += change
		// This is give, which is too large for the compiler to inline.
		*n.velA, *n.velB = n.velA.AddScaled(n.normal, -change*n.inverseA), n.velB.AddScaled(n.normal, change*n.inverseB)
	}
}

// finish keeps the impulses for the next step, and puts a note on the bodies that carry one.
func (c *constraints) finish(s *scene.Scene, stage int, note world.Scratch) {
	var m manifold
	for i, each := range c.contacts {
		each.load[stage] = load{normal: c.normals[i].impulse}
		if c.normals[i].impulse > 0 && each.locate(s.Bodies, &m) {
			m.eachBody(s, func(trait *world.Trait) {
				if trait.Flags&world.Fixed == 0 {
					trait.Scratch |= note
				}
			})
		}
	}
	for i := range c.frictions {
		c.contacts[c.frictions[i].normal].load[stage].friction = c.frictions[i].impulse
	}
	*c = constraints{c.normals[:0], c.contacts[:0], c.frictions[:0], c.firstNormal[:0], c.firstFriction[:0]}
}

func (n *normalConstraint) give(impulse float64) {
	*n.velA, *n.velB = n.velA.AddScaled(n.normal, -impulse*n.inverseA), n.velB.AddScaled(n.normal, impulse*n.inverseB)
}

func (f *frictionConstraint) give(n *normalConstraint, impulse vec3) {
	twist := n.normal.Cross(impulse)
	*n.velA, *f.spinA = n.velA.AddScaled(impulse, -n.inverseA), f.spinA.AddScaled(twist, -f.turnA)
	*n.velB, *f.spinB = n.velB.AddScaled(impulse, n.inverseB), f.spinB.AddScaled(twist, -f.turnB)
}
