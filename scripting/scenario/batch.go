package scenario

import (
	"cmp"
	"fmt"
	"math"
	"runtime/debug"

	"rubble/engine/field"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// batch is bodies that are ready to be added.
type batch interface {
	Len() int
	Body(i int) world.Body
}

type listed []world.Body

func (l listed) Len() int              { return len(l) }
func (l listed) Body(i int) world.Body { return l[i] }

func validate(bodies batch) error {
	for i := range bodies.Len() {
		body := bodies.Body(i)
		if err := body.Validate(); err != nil {
			return fmt.Errorf("a body's %w", err)
		}
	}
	return nil
}

const hugeBatch = 500_000

// spareMemory keeps garbage from growing as large as a huge world, as Go would let it. Collecting often is cheap,
// since the world's arrays hold no pointers.
func spareMemory() {
	const garbagePercent = 8
	debug.FreeOSMemory()
	if before := debug.SetGCPercent(garbagePercent); before < garbagePercent {
		debug.SetGCPercent(before)
	}
}

func addAll(simulation *sim.Sim, bodies batch, labels api.Labels) error {
	if bodies.Len() >= hugeBatch {
		spareMemory()
	}
	simulation.Reserve(bodies.Len())
	for i := range bodies.Len() {
		body := bodies.Body(i)
		body.Color, body.Tag, body.Material = labels.Color, labels.Tag, labels.Material
		if _, err := simulation.Add(body); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenario) checkRoom(bodies int) error {
	if most := s.options.Limits.Bodies; bodies > most {
		return api.LimitError(fmt.Sprintf("that makes %d bodies, and the limit is %d", bodies, most))
	}
	return nil
}

func readField(call *api.FieldCall) (batch, error) {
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

// placeField lays out a field. Centre is the body that it orbits, if any.
func placeField(call *api.FieldCall, centre world.Body, space world.Space, obstacles []field.Obstacle, seed uint64) (batch, error) {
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
