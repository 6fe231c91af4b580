package physics

import (
	"slices"
	"testing"

	"rubble/engine/field"
	"rubble/engine/world"
)

// pour drops rough grains into a box. Before the frame given, it hands the state alone to a new stepper.
func pour(t *testing.T, handOver int) (final []world.Body) {
	bodies, settings := new(world.Bodies), world.DefaultSettings()
	settings.Space.Size, settings.Space.Gravity = vec3{X: 6, Y: 8, Z: 6}, vec3{Y: -10}
	settings.Responses.Default.Restitution, settings.Responses.Default.Friction, settings.Responses.WallRestitution = 0.3, 0.4, 0.3
	placed, err := field.Place(field.Spec{Count: 100, RadiusLo: 0.4, RadiusHi: 0.5, Mass: 1}, settings.Space, nil, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i := range placed.Len() {
		bodies.Add(new(placed.Body(i)))
	}
	s, responses := NewStepper(bodies), NewResponseTable(settings.Responses, &bodies.Materials)
	for frame := range 150 {
		if old := s; frame == handOver {
			if old.contacts.Count() < bodies.Len() {
				t.Fatalf("the pile has only %d contacts", old.contacts.Count())
			}
			s = NewStepper(bodies)
			s.contacts.State, s.classic = old.contacts.State, old.classic
			for row := range bodies.Trait {
				bodies.Trait[row].Scratch = 0
			}
		}
		s.Begin(&Plan{Space: settings.Space, Responses: responses, Span: settings.Space.Dt, Swept: true})
		s.Prepare(Alone{})
		s.Resolve(Alone{})
		s.Move(Alone{})
	}
	for slot := range bodies.ID {
		final = append(final, bodies.Get(int32(slot)))
	}
	return final
}

func TestAPileDependsOnNoCache(t *testing.T) {
	if !slices.Equal(pour(t, -1), pour(t, 100)) {
		t.Error("a pile goes on differently from its state alone")
	}
}
