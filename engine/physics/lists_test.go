package physics

import (
	"testing"

	"rubble/engine/world"
)

func TestABulletDoesNotPileUpLinks(t *testing.T) {
	var bodies world.Bodies
	for i := range 125 {
		bodies.Add(&world.Body{Pos: vec3{X: float64(i%5) * 20, Y: float64(i/5%5) * 20, Z: float64(i/25) * 20}, Radius: 0.5, Mass: 1})
	}
	bodies.Add(&world.Body{Vel: vec3{X: 1e7, Y: 1e6, Z: 1e5}, Radius: 0.5, Mass: 1})
	settings := world.DefaultSettings()
	settings.Space.Boundary, settings.Responses.Default.Kind = world.Wrap, world.Ignore
	s := NewStepper(&bodies)
	for range 2 {
		s.Begin(&Plan{
			Space: settings.Space, Collisions: settings.Collisions, Responses: NewResponseTable(settings.Responses, &bodies.Materials),
			Span: settings.Space.Dt, Swept: true,
		})
		s.Prepare(Alone{})
		s.Resolve(Alone{})
		s.Move(Alone{})
		if kept := len(s.lists.links) + len(s.lists.laterPairs); kept > 20_000 {
			t.Fatalf("the lists of 126 bodies hold %d links and pairs", kept)
		}
	}
}
