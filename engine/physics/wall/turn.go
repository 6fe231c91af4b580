package wall

import (
	"math"

	"rubble/engine/portable"
)

// Turn is an orientation: where the x, y and z axes of a shape point in the world.
type Turn [3]vec3

// TurnOf returns the turn by so many degrees about x, then y, then z.
func TurnOf(degrees vec3) Turn {
	turn := Turn{{X: 1}, {Y: 1}, {Z: 1}}
	for axis := range turn {
		angle := math.Mod(degrees.At(axis), 360)
		sin, cos := portable.Sincos(angle * math.Pi / 180)
		if math.Mod(angle, 90) == 0 {
			sin, cos = math.Round(sin), math.Round(cos)
		}
		for i := range turn {
			turn[i] = rotated(turn[i], vec3{}.With(axis, 1), sin, cos)
		}
	}
	return turn
}

func rotated(v, axis vec3, sin, cos float64) vec3 {
	along := axis.Scale(v.Dot(axis))
	return along.AddScaled(v.Sub(along), cos).AddScaled(axis.Cross(v), sin)
}

// then returns the turn followed by another about an axis, by as many radians as that is long.
func (t Turn) then(by vec3) Turn {
	angle := by.Length()
	if angle == 0 {
		return t
	}
	sin, cos := portable.Sincos(angle)
	for i := range t {
		t[i] = rotated(t[i], by.Scale(1/angle), sin, cos)
	}
	return t
}

// Out takes a direction from the shape's frame to the world.
func (t *Turn) Out(v vec3) vec3 { return t[0].Scale(v.X).AddScaled(t[1], v.Y).AddScaled(t[2], v.Z) }

func (t *Turn) in(v vec3) vec3 { return vec3{X: t[0].Dot(v), Y: t[1].Dot(v), Z: t[2].Dot(v)} }

// angles is the inverse of TurnOf. Of the two answers it gives the one that is more like another.
func (t Turn) angles(like vec3) vec3 {
	const perRadian = 180 / math.Pi
	level, z := portable.Hypot(t[0].X, t[0].Y), like.Z/perRadian
	if level > 1e-14 {
		z = portable.Atan2(t[0].Y, t[0].X)
	}
	sin, cos := portable.Sincos(z)
	x := portable.Atan2(float64(sin*t[2].X)-float64(cos*t[2].Y), float64(cos*t[1].Y)-float64(sin*t[1].X))
	first := vec3{X: x, Y: portable.Atan2(-t[0].Z, level), Z: z}.Scale(perRadian)
	wrapped := func(angle float64) float64 { return math.Remainder(angle, 360) + 0 }
	if math.Abs(wrapped(first.X-like.X)) > 90 && math.Abs(wrapped(first.Z-like.Z)) > 90 {
		first = vec3{X: first.X + 180, Y: 180 - first.Y, Z: first.Z + 180}
	}
	return vec3{X: wrapped(first.X), Y: wrapped(first.Y), Z: wrapped(first.Z)}
}
