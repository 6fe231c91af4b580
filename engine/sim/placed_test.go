package sim_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"rubble/engine/sim"
)

func TestBodiesOnOneSpotPart(t *testing.T) {
	many := func(body sim.Body) func(scene) {
		return func(s scene) {
			for range 100 {
				s.add(body)
			}
		}
	}
	for name, build := range map[string]func(scene){
		"at rest":     many(sim.Body{}),
		"in a corner": many(sim.Body{Pos: cube(-49.5)}),
		"of all sizes": func(s scene) {
			for i := range 60 {
				s.add(sim.Body{Radius: 0.01 * float64(1+i*i/10), Mass: float64(1 + i)})
			}
		},
		"in a flat box": func(s scene) {
			s.configure(func(s *sim.Settings) { s.Space.Size.Z = 1 })
			many(sim.Body{})(s)
		},
		"on a fixed body": func(s scene) {
			many(sim.Body{})(s)
			s.add(sim.Body{Radius: 3, Fixed: true})
		},
		"one in each frame": func(s scene) {
			for range 50 {
				s.add(sim.Body{})
				s.run(1)
			}
		},
		"several in each frame": func(s scene) {
			for i := range 100 {
				s.add(sim.Body{})
				if i%10 == 9 {
					s.run(1)
				}
			}
		},
		"moved there": func(s scene) {
			s.lattice(3, 2, 0)
			s.run(1)
			for _, body := range s.bodies() {
				_ = s.Edit(body.ID, func(b *sim.Body) { b.Pos = v(1, 2, 3) })
			}
		},
	} {
		var hashes []string
		for _, search := range []sim.Search{sim.Grid, sim.AllPairs} {
			s := newScene(t, func(s *sim.Settings) { s.Collisions.Search = search })
			build(s)
			s.run(1)
			below(t, name+": the overlap", s.deepestOverlap(), 1e-6)
			near(t, name+": the energy", s.Stats().KineticEnergy, 0, 0)
			hashes = append(hashes, s.Hash())
		}
		if hashes[0] != hashes[1] {
			t.Errorf("%s: the hash depends on the search", name)
		}
	}
}

func TestPartingKeepsTheCentreOfMassAndStaysNear(t *testing.T) {
	s := newScene(t, nil)
	for i := range 2000 {
		s.add(sim.Body{Pos: v(1, 2, 3), Mass: float64(1 + i%7)})
	}
	s.run(1)
	nearVec(t, "the centre of mass", s.Stats().CenterOfMass, v(1, 2, 3), 1e-9)
	near(t, "the bodies within 15", float64(len(s.Near(v(1, 2, 3), 15))), 2000, 0)
}

func TestAStoppedStepPartsNobody(t *testing.T) {
	var flag atomic.Bool
	plain, s := newScene(t, nil), newScene(t, nil)
	for range 10 {
		plain.add(sim.Body{})
		s.add(sim.Body{})
	}
	s.StopWhen(&flag)
	s.SetForces([]sim.Force{{Apply: func(*sim.Batch) error { flag.Store(true); return nil }}})
	if err := s.Step(); !errors.Is(err, sim.ErrStopped) || s.Hash() != plain.Hash() {
		t.Fatalf("Step gave %v, or moved the bodies", err)
	}
	flag.Store(false)
	s.SetForces(nil)
	s.run(1)
	plain.run(1)
	if s.Hash() != plain.Hash() {
		t.Error("the bodies part differently after a stop")
	}
}

func TestBodiesThatNeedNoPartingStayOnTheirSpot(t *testing.T) {
	ghosts := newScene(t, func(s *sim.Settings) { s.Responses.Default.Kind = sim.Ignore })
	ghosts.add(sim.Body{})
	second := ghosts.add(sim.Body{})
	ghosts.run(1)
	nearVec(t, "a ghost", ghosts.get(second).Pos, cube(0), 0)

	burst := newScene(t, nil)
	burst.add(sim.Body{})
	flying := burst.add(sim.Body{Vel: v(60, 0, 0)})
	burst.run(1)
	nearVec(t, "a body that flies off", burst.get(flying).Pos, v(1, 0, 0), 1e-12)
}

func TestResizingKeepsUnwrapped(t *testing.T) {
	s := newScene(t, func(s *sim.Settings) { s.Space.Size, s.Space.Boundary = cube(10), sim.Wrap })
	id := s.add(sim.Body{Vel: v(70, -30, 11)})
	for _, size := range []sim.Vec3{cube(11), v(3, 20, 7), cube(2), cube(50)} {
		s.run(47)
		s.configure(func(s *sim.Settings) { s.Space.Size = size })
		unwrapped, _ := s.Unwrapped(id)
		nearVec(t, "unwrapped", unwrapped, v(70, -30, 11).Scale(s.Time()), 1e-9)
	}
}

func TestADroppedValueIsToldOnce(t *testing.T) {
	edit := func(body sim.Body, change func(*sim.Body)) func(scene) {
		return func(s scene) {
			id := s.add(body)
			s.run(1)
			_ = s.Edit(id, change)
		}
	}
	for i, each := range []struct {
		says string
		do   func(scene)
	}{
		{"Set fixed = false", func(s scene) { s.add(sim.Body{Fixed: true, Vel: cube(1)}) }},
		{"Set fixed = false", edit(sim.Body{Fixed: true}, func(b *sim.Body) { b.Vel = cube(1) })},
		{"Set fixed = false", func(s scene) { _ = s.Push(s.add(sim.Body{Fixed: true}), cube(1)) }},
		{"does not fit", func(s scene) { s.add(sim.Body{Radius: 51, Vel: cube(float64(s.Len()))}) }},
		{"does not fit", edit(sim.Body{Radius: 51, Fixed: true}, func(b *sim.Body) { b.Fixed = false })},
		{"does not fit", edit(sim.Body{}, func(b *sim.Body) { b.Radius = 51 })},
		{"does not fit", func(s scene) {
			s.add(sim.Body{})
			s.run(1)
			s.configure(func(s *sim.Settings) { s.Space.Size.Y = 0.5 })
		}},
		{"outside the box", func(s scene) { s.add(sim.Body{Pos: v(0, 70, 0)}) }},
		{"", edit(sim.Body{Vel: cube(1)}, func(b *sim.Body) { b.Fixed = true })},
		{"", func(s scene) { s.add(sim.Body{Pos: v(0, -1050, 0), Radius: 1000, Fixed: true}) }},
	} {
		s := newScene(t, func(s *sim.Settings) { s.Responses.Default.Kind = sim.Ignore })
		for range 2 {
			each.do(s)
			s.run(1)
		}
		if notices := s.Notices(); len(notices) != min(1, len(each.says)) || !strings.Contains(strings.Join(notices, ""), each.says) {
			t.Errorf("case %d: the notices are %q, want one with %q", i, notices, each.says)
		}
	}
}
