package shape

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"rubble/engine/portable"
	"rubble/engine/world"
)

// ProfilePoint is a point of a lathe's outline: its distance from the y axis, and its height.
type ProfilePoint struct{ R, Y float64 }

// lathe has a piece for each stretch of its profile.
type lathe []ProfilePoint

// Lathe returns the sheet that a line through some points sweeps out as it turns about the y axis.
func Lathe(profile []ProfilePoint) (*Shape, error) {
	for i, p := range profile {
		if !(p.R >= 0 && p.R <= world.Largest && math.Abs(p.Y) <= world.Largest) {
			return nil, fmt.Errorf("point %d of the profile is {%g, %g}; it must be {r, y}, with r from 0 to %g", i+1, p.R, p.Y, world.Largest)
		}
	}
	f := lathe(slices.Compact(slices.Clone(profile)))
	if len(f) < 2 {
		return nil, errors.New("the profile needs at least two different points")
	}
	pieces := make([]Bounds, len(f)-1)
	for i := range pieces {
		r := max(f[i].R, f[i+1].R)
		pieces[i] = BoundsOf(vec3{X: -r, Y: f[i].Y, Z: -r}, vec3{X: r, Y: f[i+1].Y, Z: r})
	}
	return &Shape{form: f, tree: NewTree(pieces), axis: vec3{Y: 1}}, nil
}

func (f lathe) near(p vec3, piece int32) Nearest {
	a, b, r, outward := f[piece], f[piece+1], math.Sqrt(float64(p.X*p.X)+float64(p.Z*p.Z)), vec3{X: 1}
	if r > 0 {
		outward = vec3{X: p.X / r, Z: p.Z / r}
	}
	way, atEnd := toSegment(vec3{X: r, Y: p.Y}, vec3{X: a.R, Y: a.Y}, vec3{X: b.R, Y: b.Y})
	n := towards(way)
	if !atEnd {
		// The stretch's own normal has none of the rounding of the way to it.
		normal := vec3{X: a.Y - b.Y, Y: b.R - a.R}.Normalize()
		n.Normal = normal.Scale(math.Copysign(1, normal.Dot(way)))
	}
	if n.Normal.X > 0 {
		n.Bend = n.Normal.X / max(r, 1e-12*max(a.R, b.R), world.Smallest)
	}
	n.Normal, n.OnRim = outward.Scale(n.Normal.X).With(1, n.Normal.Y), atEnd
	return n
}

func (f lathe) triangles() []world.Triangle {
	const sides = 72
	return turned(f, vec3{}, vec3{Y: 1}, sides)
}

// turned returns the triangles of a profile that is turned about an axis.
func turned(profile []ProfilePoint, origin, axis vec3, sides int) (all []world.Triangle) {
	u, v := across(axis)
	at := func(p ProfilePoint, side int) vec3 {
		sin, cos := portable.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
		return origin.AddScaled(axis, p.Y).AddScaled(u, p.R*cos).AddScaled(v, p.R*sin)
	}
	for i, a := range profile[:len(profile)-1] {
		for side := range sides {
			all = appendQuad(all, at(a, side), at(a, side+1), at(profile[i+1], side+1), at(profile[i+1], side))
		}
	}
	return all
}

// Seated returns how a piece bears a sphere that rests on it. At the bottom of a funnel a sphere touches all round, and
// the nearest side would change with every step, so close to the axis the funnel is taken for a rounded seat.
func (n Nearest) Seated(p vec3, radius float64) Nearest {
	const seat, leastSlope = 0.02, 0.05 // in radii; a sine
	if n.Bend == 0 || math.Abs(n.Normal.Y) < leastSlope {
		return n
	}
	share := p.With(1, 0).Length() / (seat * radius)
	if share >= 1 {
		return n
	}
	outward := n.Normal.With(1, 0)
	normal := outward.Scale(share).With(1, n.Normal.Y)
	gap := n.Distance - radius - float64(outward.Length()*seat*radius*(1-share)*(1-share)/2)
	return Nearest{Normal: normal.Normalize(), Distance: radius + gap/normal.Length()}
}
