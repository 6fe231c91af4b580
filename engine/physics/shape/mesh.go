package shape

import (
	"errors"
	"fmt"

	"rubble/engine/world"
)

// mesh has a piece for each triangle.
type mesh []facet

type facet struct {
	corners world.Triangle
	normal  vec3 // zero if it has no area
}

// Mesh returns a sheet of triangles. They need not be joined, nor face one way.
func Mesh(triangles []world.Triangle) (*Shape, error) {
	if len(triangles) == 0 {
		return nil, errors.New("the mesh has no faces")
	}
	f, pieces := make(mesh, len(triangles)), make([]Bounds, len(triangles))
	for i, t := range triangles {
		for _, corner := range t {
			if err := world.CheckVector("a corner", corner); err != nil {
				return nil, fmt.Errorf("triangle %d: %w", i+1, err)
			}
		}
		u, v := t[1].Sub(t[0]).Normalize(), t[2].Sub(t[0]).Normalize()
		f[i], pieces[i] = facet{corners: t}, BoundsOf(t[:]...)
		// The normal of a sliver would be all rounding. Its edges stand for it.
		if normal := u.Cross(v); normal.Length() > 1e-9 {
			f[i].normal = normal.Normalize()
		}
	}
	tree := NewTree(pieces)
	tree.flatten(f)
	return &Shape{form: f, tree: tree}, nil
}

func (f mesh) near(p vec3, piece int32) Nearest {
	t, sliver := &f[piece], f[piece].normal == vec3{}
	var way vec3
	beyond := false
	for i, a := range &t.corners {
		b := t.corners[(i+1)%3]
		if !sliver && b.Sub(a).Cross(p.Sub(a)).Dot(t.normal) >= 0 {
			continue
		}
		if to, _ := toSegment(p, a, b); !beyond || to.Dot(to) < way.Dot(way) {
			way, beyond = to, true
		}
	}
	if beyond {
		nearest := towards(way)
		nearest.OnRim = true
		return nearest
	}
	height := p.Sub(t.corners[0]).Dot(t.normal)
	if height < 0 {
		return Nearest{Normal: t.normal, Distance: -height}
	}
	return Nearest{Normal: t.normal.Scale(-1), Distance: height}
}

func (f mesh) triangles() []world.Triangle {
	all := make([]world.Triangle, len(f))
	for i := range f {
		all[i] = f[i].corners
	}
	return all
}
