package sim_test

import (
	"math/rand/v2"
	"testing"

	"rubble/engine/sim"
	"rubble/engine/world"
)

func TestBodiesOfAFlatWorldStayInItsPlane(t *testing.T) {
	for name, change := range map[string]func(*sim.Settings){
		"a gas":  func(s *sim.Settings) { s.Space.Boundary = world.Wrap },
		"a pile": func(s *sim.Settings) { s.Space.Gravity, s.Responses.Default.Restitution = v(0, -30, 5), 0.2 },
		"mergers": func(s *sim.Settings) {
			s.Space.SelfGravity, s.Space.Boundary, s.Responses.Default.Kind = true, world.Open, world.Merge
		},
		"the classic rule": func(s *sim.Settings) { s.Collisions.Rule = world.Classic },
		"async":            func(s *sim.Settings) { s.Threads.Mode = sim.Async },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, func(s *sim.Settings) {
				s.Space.Size, s.Responses.Default.Friction = v(24, 24, 0.1), 0.4
				change(s)
			})
			random := rand.New(rand.NewPCG(1, 2))
			anywhere := func() sim.Vec3 { return v(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(20) }
			for i := range 200 {
				if i == 100 {
					s.configure(func(s *sim.Settings) { s.Space.Flat = true })
				}
				s.add(sim.Body{Pos: anywhere(), Vel: anywhere(), Spin: anywhere()})
			}
			for range 5 {
				s.add(sim.Body{Pos: v(1, 1, 0)})
			}
			s.SetForces([]sim.Force{{Concurrent: true, Apply: func(b *sim.Batch) error {
				for i := range b.Force {
					b.Force[i] = b.Force[i].Add(v(0, 0, 100*b.Vel[i].X))
				}
				return nil
			}}})
			if err := s.Push(1, v(1, 1, 1)); err != nil {
				t.Fatal(err)
			}
			s.run(150)
			for b := range s.All() {
				if b.Pos.Z != 0 || b.Vel.Z != 0 || b.Spin.X != 0 || b.Spin.Y != 0 {
					t.Fatalf("left the plane: %+v", b)
				}
			}
			if s.Settings().Threads.Mode != sim.Async && s.Stats().Collisions == 0 {
				t.Error("nothing hit")
			}
		})
	}
}
