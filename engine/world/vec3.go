// Package world holds what a simulation is made of: bodies as parallel arrays, their ids, and the settings.
// It does no physics. Nothing in it is safe for concurrent use unless its comment says so.
package world

import "math"

// Vec3 is a point or a direction. Y is up.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// AddScaled returns v + w times s.
func (v Vec3) AddScaled(w Vec3, s float64) Vec3 {
	return Vec3{v.X + float64(w.X*s), v.Y + float64(w.Y*s), v.Z + float64(w.Z*s)}
}

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), float64(v.X*w.Y) - float64(v.Y*w.X)}
}

// Length returns the Euclidean length.
func (v Vec3) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Normalize returns v at length 1. The zero vector stays zero.
func (v Vec3) Normalize() Vec3 {
	length := v.Length()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// At returns component 0, 1 or 2.
func (v Vec3) At(axis int) float64 {
	switch axis {
	case 0:
		return v.X
	case 1:
		return v.Y
	}
	return v.Z
}

// With returns v with component 0, 1 or 2 replaced.
func (v Vec3) With(axis int, value float64) Vec3 {
	switch axis {
	case 0:
		v.X = value
	case 1:
		v.Y = value
	default:
		v.Z = value
	}
	return v
}

// InRange reports whether every component is a number no larger than Largest.
func (v Vec3) InRange() bool {
	return math.Abs(v.X) <= Largest && math.Abs(v.Y) <= Largest && math.Abs(v.Z) <= Largest
}

// Every quantity stays within these, so that no product in a step overflows or vanishes.
// They leave room for SI units from atoms to galaxies.
const (
	Largest  = 1e50
	Smallest = 1e-50
)
