package force

import (
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

const (
	// Damp gets velocities right at any span. Paths also need a span of at most mostDamping over the damping,
	// but only while a body has a change of velocity to come that is worth slightDrift radii in a step.
	mostDamping = 0.5
	slightDrift = 0.01
)

// matrix is given by its columns.
type matrix [3]vec3

func (m *matrix) times(v vec3) vec3 { return m[0].Scale(v.X).AddScaled(m[1], v.Y).AddScaled(m[2], v.Z) }

func (m *matrix) size() float64 { return max(m[0].Length(), m[1].Length(), m[2].Length()) }

// solve returns what the matrix takes to v, by Cramer's rule.
func (m *matrix) solve(v vec3) vec3 {
	x, y, z := m[1].Cross(m[2]), m[2].Cross(m[0]), m[0].Cross(m[1])
	per := 1 / m[0].Dot(x)
	return vec3{X: v.Dot(x.Scale(per)), Y: v.Dot(y.Scale(per)), Z: v.Dot(z.Scale(per))}
}

// Damp follows all forces and attraction. Where a force depends strongly on the velocity, it replaces the acceleration
// at the start of the span by the mean over it, so that drag never overshoots.
func (f *Forces) Damp(s *scene.Scene) {
	for row := range f.damping {
		damping, acceleration := &f.damping[row], &s.Acceleration[row]
		rate := damping.size()
		if !(rate*s.WholeSpan() > weakDamping) {
			continue
		}
		total := acceleration.Add(s.Box.Gravity)
		if mean := meanOver(s.Span, damping, total); mean.InRange() {
			*acceleration = mean.Sub(s.Box.Gravity)
		}
		resists := damping[0].X+damping[1].Y+damping[2].Z > rate/2 // unlike a motor, or a magnetic field
		drift := total.Length() / rate * s.WholeSpan() / s.Bodies.Motion[row].Radius
		switch {
		case !resists:
			f.Strain.Raise(scene.Strain{Rate: rate / weakDamping, Body: s.ID(int32(row))})
		case drift > slightDrift && s.Bodies.Trait[row].Scratch&world.Supported == 0:
			f.Strain.Raise(scene.Strain{Rate: rate / mostDamping, Body: s.ID(int32(row))})
		}
	}
}

// meanOver returns the mean of an acceleration that a damping wears down. With z the damping times the span, that is
// (1 - exp(-z)) / z of it. Here exp(z) is 1 + z + z²/2, which is of second order and never turns a velocity round.
func meanOver(span float64, damping *matrix, acceleration vec3) vec3 {
	// The damping is raised by more than the error of its measurement, and all is scaled so that nothing overflows.
	one := 1 / max(1, damping.size()*span)
	var z, growth matrix
	for axis := range z {
		z[axis] = damping[axis].Scale(span * (1 + nudge) * one)
	}
	for axis := range growth {
		growth[axis] = vec3{}.With(axis, one*one).AddScaled(z[axis], one).AddScaled(z.times(z[axis]), 0.5)
	}
	return growth.solve(acceleration.Scale(one).AddScaled(z.times(acceleration), 0.5)).Scale(one)
}
