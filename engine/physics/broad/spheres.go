package broad

import (
	"rubble/engine/physics/geom"
	"rubble/engine/physics/response"
	"rubble/engine/world"
)

// Spheres is a growing set of spheres that are not yet bodies. Its zero value is empty.
type Spheres struct{ tree tree }

// Len returns how many have been added.
func (s *Spheres) Len() int { return len(s.tree.stamps) }

// Add takes logarithmic time on average.
func (s *Spheres) Add(pos vec3, radius float64) {
	s.tree.put(item{sphere: sphere{pos, radius}, key: int32(s.Len())})
}

// Touch reports whether a sphere meets any of them.
func (s *Spheres) Touch(space world.Space, pos vec3, radius float64) bool {
	box := geom.NewBox(space)
	return !s.tree.overlapping(&box, sphere{pos, radius}, response.AllClasses, func(int32, *sphere) bool { return false })
}
