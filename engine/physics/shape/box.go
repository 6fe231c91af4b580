package shape

import (
	"fmt"
	"math"

	"rubble/engine/world"
)

type box struct{ half vec3 }

// Box returns a solid box around the origin. It may have no thickness along an axis.
func Box(size vec3) (*Shape, error) {
	if !size.InRange() || min(size.X, size.Y, size.Z) < 0 {
		return nil, fmt.Errorf("size is (%g, %g, %g); each component must be a number from 0 to %g", size.X, size.Y, size.Z, world.Largest)
	}
	half := size.Scale(0.5)
	return &Shape{form: box{half}, tree: NewTree([]Bounds{{half.Scale(-1), half}}), solid: true}, nil
}

func (f box) near(p vec3, _ int32) Nearest {
	if way := (&Bounds{f.half.Scale(-1), f.half}).wayFrom(p); way != (vec3{}) {
		nearest := towards(way)
		nearest.OnRim = way.X != 0 && way.Y != 0 || way.Z != 0 && way.With(2, 0) != vec3{}
		return nearest
	}
	inside := Nearest{Distance: math.Inf(-1)}
	for axis := range 3 {
		if distance := math.Abs(p.At(axis)) - f.half.At(axis); distance > inside.Distance {
			inside = Nearest{Normal: vec3{}.With(axis, -math.Copysign(1, p.At(axis))), Distance: distance}
		}
	}
	return inside
}

func (f box) triangles() (all []world.Triangle) {
	edge := func(axis int) vec3 { return vec3{}.With(axis%3, f.half.At(axis%3)) }
	for axis := range 3 {
		for _, side := range [...]float64{-1, 1} {
			middle, u, v := edge(axis).Scale(side), edge(axis+1).Scale(side), edge(axis+2)
			all = appendQuad(all, middle.Add(u).Add(v), middle.Sub(u).Add(v), middle.Sub(u).Sub(v), middle.Add(u).Sub(v))
		}
	}
	return all
}
