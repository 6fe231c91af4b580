package shape

import "math"

// Bounds is a box along the axes.
type Bounds struct{ Lo, Hi vec3 }

// BoundsOf returns the least bounds of some points.
func BoundsOf(points ...vec3) Bounds {
	b := Bounds{points[0], points[0]}
	for _, p := range points[1:] {
		b.Include(&Bounds{p, p})
	}
	return b
}

// Include grows the bounds to hold some others too.
func (b *Bounds) Include(other *Bounds) {
	b.Lo = vec3{X: min(b.Lo.X, other.Lo.X), Y: min(b.Lo.Y, other.Lo.Y), Z: min(b.Lo.Z, other.Lo.Z)}
	b.Hi = vec3{X: max(b.Hi.X, other.Hi.X), Y: max(b.Hi.Y, other.Hi.Y), Z: max(b.Hi.Z, other.Hi.Z)}
}

// Grown returns the bounds with a margin on every side.
func (b Bounds) Grown(margin float64) Bounds {
	by := vec3{X: margin, Y: margin, Z: margin}
	return Bounds{b.Lo.Sub(by), b.Hi.Add(by)}
}

// Middle returns the centre.
func (b *Bounds) Middle() vec3 { return b.Lo.Add(b.Hi).Scale(0.5) }

// wayFrom returns the way from a point to the nearest one within.
func (b *Bounds) wayFrom(p vec3) vec3 {
	return vec3{X: wayInto(p.X, b.Lo.X, b.Hi.X), Y: wayInto(p.Y, b.Lo.Y, b.Hi.Y), Z: wayInto(p.Z, b.Lo.Z, b.Hi.Z)}
}

func wayInto(at, lo, hi float64) float64 { return positive(lo-at) - positive(at-hi) }

// positive is max(x, 0) without a branch.
func positive(x float64) float64 { return float64((x + math.Abs(x)) / 2) }

func (b *Bounds) squareFrom(p vec3) float64 {
	x, y, z := wayInto(p.X, b.Lo.X, b.Hi.X), wayInto(p.Y, b.Lo.Y, b.Hi.Y), wayInto(p.Z, b.Lo.Z, b.Hi.Z)
	return float64(x*x) + float64(y*y) + float64(z*z)
}

// Sweep is a sphere that moves along a straight line from time 0 on.
type Sweep struct {
	From, Vel vec3
	Radius    float64
	Until     float64 // a visitor may lower it
}

// meets reports whether the sweep may touch the bounds.
func (s *Sweep) meets(b *Bounds, speed float64) bool {
	half := s.Until / 2
	travel := float64(speed * half)
	if reach := s.Radius + travel; b.squareFrom(s.From.AddScaled(s.Vel, half)) > reach*reach {
		return false
	}
	if travel < s.Radius {
		return true
	}
	enter, leave := 0.0, s.Until
	for axis := range 3 {
		lo, hi, vel := b.Lo.At(axis)-s.Radius-s.From.At(axis), b.Hi.At(axis)+s.Radius-s.From.At(axis), s.Vel.At(axis)
		if vel != 0 {
			enter, leave = max(enter, min(lo/vel, hi/vel)), min(leave, max(lo/vel, hi/vel))
		} else if lo > 0 || hi < 0 {
			return false
		}
	}
	return enter <= leave
}
