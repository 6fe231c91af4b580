package scenario

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"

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

func addAll(simulation *sim.Sim, bodies batch, labels api.Labels) error {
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
		return fmt.Errorf("that makes %d bodies, and the limit is %d", bodies, most)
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
	placed, err := field.Place(spec, space, obstacles, seed)
	if err != nil {
		return nil, err
	}
	return placed, validate(placed)
}

// stream names a field's random stream: by the field's own numbers, and by which copy of it this is.
type stream struct {
	spec field.Spec
	copy int
}

// seed returns the stream's seed. The moment is 0 at the top level, and else one more than the frame.
func (s stream) seed(worldSeed int64, moment uint64) uint64 {
	spec := &s.spec
	data := []byte(spec.Shape)
	for _, whole := range []uint64{uint64(worldSeed), moment, uint64(s.copy), uint64(spec.Count)} {
		data = binary.LittleEndian.AppendUint64(data, whole)
	}
	numbers := []float64{spec.Inner, spec.RadiusLo, spec.RadiusHi, spec.Mass, spec.Density, spec.Dispersion, spec.Spin}
	for _, v := range []world.Vec3{spec.Center, spec.Size, spec.Velocity} {
		numbers = append(numbers, v.X, v.Y, v.Z)
	}
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(n))
	}
	sum := sha256.Sum256(data)
	return binary.LittleEndian.Uint64(sum[:])
}
