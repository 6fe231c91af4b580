package physics

import (
	"math"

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
	radius := math.Cbrt(a.Radius*a.Radius*a.Radius + b.Radius*b.Radius*b.Radius)
	if a.Flags&world.Fixed == 0 {
		share, v := b.Mass/mass, b.Vel.Sub(a.Vel)
		momentA, momentB, moment := momentOf(a.Mass, a.Radius), momentOf(b.Mass, b.Radius), momentOf(mass, radius)
		angular := a.Spin.Scale(momentA).AddScaled(b.Spin, momentB)
		if rough {
			twiceEnergy := momentA*a.Spin.Dot(a.Spin) + momentB*b.Spin.Dot(b.Spin) + a.Mass*share*v.Dot(v)
			angular = limited(angular.AddScaled(d.Cross(v), a.Mass*share), math.Sqrt(twiceEnergy*moment))
		}
		a.Pos, a.Vel, a.Spin = a.Pos.AddScaled(d, share), a.Vel.AddScaled(v, share), angular.Scale(1/moment)
	}
	a.Mass, a.Radius = mass, radius
	a.Flags |= b.Flags & world.Attracts
}

func momentOf(mass, radius float64) float64 { return inertia * mass * radius * radius }

// merge joins two balls that touch. It swaps them if need be, so that a is the survivor, and describes the hit.
func merge(a, b *Ball, d vec3, response *world.Response) world.Hit {
	if !outlasts(&a.Trait, &b.Trait) {
		*a, *b, d = *b, *a, d.Scale(-1)
	}
	touch := meet(d, a.Radius, b.Radius)
	speed := max(0, touch.closing(a, b))
	hit := touch.hit(a.Pos, speed, speed/(lightness(&a.Trait)+lightness(&b.Trait)))
	hit.Merged = true
	absorb(a, b, d, response.Friction > 0)
	return hit
}

// hit describes a hit of the body at pos. The caller adds who and when.
func (m *meeting) hit(pos vec3, speed, impulse float64) world.Hit {
	return world.Hit{Point: pos.AddScaled(m.normal, m.armA), Normal: m.normal, Speed: speed, Impulse: impulse}
}
