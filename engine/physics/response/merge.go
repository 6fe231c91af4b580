package response

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/portable"
	"rubble/engine/world"
)

// outlasts reports whether a survives a merge with b: the fixed one does, else the heavier, else the older.
func outlasts(a, b *world.Trait) bool {
	switch {
	case (a.Flags^b.Flags)&world.Fixed != 0:
		return a.Flags&world.Fixed != 0
	case a.Mass != b.Mass:
		return a.Mass > b.Mass
	}
	return a.Slot < b.Slot
}

// absorb merges b, which lies at offset d, into a. It keeps mass, momentum and volume.
// Rough bodies also turn their orbit about each other into spin, as far as the energy that the merge frees allows.
func absorb(a, b *Ball, d vec3, rough bool) {
	mass := a.Mass + b.Mass
	radius := portable.Cbrt(float64(a.Radius*a.Radius*a.Radius) + float64(b.Radius*b.Radius*b.Radius))
	if a.Flags&world.Fixed == 0 {
		share, v := b.Mass/mass, b.Vel.Sub(a.Vel)
		momentA, momentB, moment := Moment(a.Mass, a.Radius), Moment(b.Mass, b.Radius), Moment(mass, radius)
		angular := a.Spin.Scale(momentA).AddScaled(b.Spin, momentB)
		if rough {
			twiceEnergy := float64(momentA*a.Spin.Dot(a.Spin)) + float64(momentB*b.Spin.Dot(b.Spin)) + float64(a.Mass*share*v.Dot(v))
			angular = geom.Limited(angular.AddScaled(d.Cross(v), a.Mass*share), math.Sqrt(twiceEnergy*moment))
		}
		a.Pos, a.Vel, a.Spin = a.Pos.AddScaled(d, share), a.Vel.AddScaled(v, share), angular.Scale(1/moment)
	}
	a.Mass, a.Radius = mass, radius
	a.Flags |= b.Flags & world.Attracts
}

// Merge joins A and B, which lies at offset d. It swaps them if need be, so that A is the survivor.
func (c *Collision) Merge(d vec3, response *world.Response) world.Hit {
	if !outlasts(&c.A.Trait, &c.B.Trait) {
		c.A, c.B, d = c.B, c.A, d.Scale(-1)
	}
	c.Meet(d, c.A.Radius, c.B.Radius)
	c.findClosing()
	c.impulse = c.Closing / (InverseMass(&c.A.Trait) + InverseMass(&c.B.Trait))
	hit := c.Hit()
	hit.Merged = true
	absorb(&c.A, &c.B, d, response.Friction > 0)
	return hit
}
