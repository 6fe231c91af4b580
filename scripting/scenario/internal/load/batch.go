package load

import (
	"cmp"
	"fmt"
	"math"

	"rubble/engine/field"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// Batch is bodies that are ready to be added.
type Batch interface {
	Len() int
	Body(i int) world.Body
}

type listed []world.Body

func (l listed) Len() int              { return len(l) }
func (l listed) Body(i int) world.Body { return l[i] }

func validate(bodies Batch) error {
	for i := range bodies.Len() {
		body := bodies.Body(i)
		if err := body.Validate(); err != nil {
			return fmt.Errorf("a body's %w", err)
		}
	}
	return nil
}

// ReadField returns the bodies of a field that comes from a table.
func ReadField(call *api.FieldCall) (Batch, error) {
	spec := call.Spec
	fill := world.Body{Vel: spec.Velocity, Radius: spec.RadiusLo, Mass: spec.Mass}
	if spec.Density > 0 {
		fill.Mass = world.Smallest // marks the bodies for which the file gives no mass
	}
	bodies, err := field.ReadCSV(call.File, call.Text, fill)
	if err != nil {
		return nil, err
	}
	for i := range bodies {
		if b := &bodies[i]; spec.Density > 0 && b.Mass == fill.Mass {
			b.Mass = spec.Density * 4 / 3 * math.Pi * b.Radius * b.Radius * b.Radius
		}
	}
	return listed(bodies), validate(listed(bodies))
}

// PlaceField lays out a field. Centre is the body that it orbits, if any.
func PlaceField(call *api.FieldCall, centre world.Body, space world.Space, obstacles []field.Obstacle, seed uint64) (Batch, error) {
	spec := call.Spec
	if centre.ID != 0 {
		if !centre.Attracts && !space.SelfGravity {
			return nil, fmt.Errorf("orbit is body %d, which does not attract; spawn it with attracts = true", centre.ID)
		}
		spec.Orbit = &field.Orbit{Pos: centre.Pos, Vel: centre.Vel, Mass: centre.Mass}
		if !call.Centered {
			spec.Center = centre.Pos
		}
	}
	if size := spec.Size; size != (world.Vec3{}) {
		layer := 2 * spec.RadiusHi // what a size of 0 along an axis means
		spec.Size = world.Vec3{X: cmp.Or(size.X, layer), Y: cmp.Or(size.Y, layer), Z: cmp.Or(size.Z, layer)}
	}
	placed, err := field.Place(spec, space, obstacles, seed)
	if err != nil {
		return nil, err
	}
	return placed, validate(placed)
}
