package shape

import (
	"errors"

	"rubble/engine/world"
)

type plane struct{ inward vec3 }

// Plane returns an endless surface through the origin that faces along a normal, and is solid behind.
func Plane(normal vec3) (*Shape, error) {
	if err := world.CheckVector("normal", normal); err != nil {
		return nil, err
	}
	unit := normal.Normalize()
	if unit == (vec3{}) {
		return nil, errors.New("normal is the zero vector; it must point away from the solid side")
	}
	const far = 1e100
	everywhere := Bounds{vec3{X: -far, Y: -far, Z: -far}, vec3{X: far, Y: far, Z: far}}
	return &Shape{form: plane{unit.Scale(-1)}, tree: NewTree([]Bounds{everywhere}), solid: true, endless: true, axis: unit}, nil
}

func (f plane) near(p vec3, _ int32) Nearest {
	return Nearest{Normal: f.inward, Distance: -p.Dot(f.inward)}
}

func (f plane) triangles() []world.Triangle {
	u, v := across(f.inward.Scale(-1))
	return appendQuad(nil, u.Add(v), v.Sub(u), u.Add(v).Scale(-1), u.Sub(v))
}
