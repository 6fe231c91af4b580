package sim_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rubble/engine/sim"
)

// Each scene has a restitution curve, which sets the flag in the middle of a step.
func TestAStoppedStepChangesNothing(t *testing.T) {
	for name, change := range map[string]func(*sim.Settings){
		"gas":       func(*sim.Settings) {},
		"all pairs": func(s *sim.Settings) { s.Collisions.Search = sim.AllPairs },
		"classic":   func(s *sim.Settings) { s.Collisions.Rule = sim.Classic },
		"skipping":  func(s *sim.Settings) { s.Threads.Movement.Skip = 2 },
		"attracting round a wrapping box": func(s *sim.Settings) {
			s.Space.Boundary, s.Space.SelfGravity, s.Threads.Mode, s.Threads.Workers = sim.Wrap, true, sim.Lockstep, 2
		},
		"a rough pile": func(s *sim.Settings) {
			s.Space.Gravity, s.Responses.Default.Friction, s.Responses.WallRestitution = earth.Scale(5), 0.4, 0.2
		},
	} {
		t.Run(name, func(t *testing.T) {
			var flag atomic.Bool
			var hitsLeft atomic.Int64
			build := func(atHit func()) scene {
				s := newScene(t, func(s *sim.Settings) {
					s.Space.Size = cube(6)
					s.Responses.Default.Curve = &sim.Curve{Concurrent: true, At: func(float64) (float64, error) {
						atHit()
						return 0.8, nil
					}}
					change(s)
				})
				s.lattice(4, 1.2, 5)
				return s
			}
			plain, s := build(func() {}), build(func() { flag.Store(flag.Load() || hitsLeft.Add(-1) == 0) })
			s.StopWhen(&flag)
			stops := 0
			for frame := range 90 {
				before, stats := s.bodies(), s.Stats()
				hitsLeft.Store(int64(1 + frame%3))
				err := s.Step()
				if errors.Is(err, sim.ErrStopped) {
					stops++
					after := s.Stats()
					if !slices.Equal(s.bodies(), before) || after.Time != stats.Time || after.Collisions != stats.Collisions {
						t.Fatalf("frame %d was stopped, and has changed the world", frame)
					}
					flag.Store(false)
					err = s.Step()
				}
				if err != nil {
					t.Fatal(err)
				}
			}
			plain.run(90)
			if got, want := s.Stats(), plain.Stats(); stops < 5 || s.Hash() != plain.Hash() || got.Virial != want.Virial {
				t.Errorf("after %d stops the hash is %s, want %s", stops, s.Hash(), plain.Hash())
			}
		})
	}
}

// Left alone, some of these steps would take minutes.
func TestASlowStepSaysWhyOnceAndCanBeStopped(t *testing.T) {
	allPairs := func(rule sim.Rule) func(scene) {
		return func(s scene) {
			s.configure(func(s *sim.Settings) { s.Collisions.Search, s.Collisions.Rule = sim.AllPairs, rule })
			s.lattice(22, 1.2, 1)
		}
	}
	for _, each := range []struct {
		says  string
		build func(scene)
	}{
		{"1000 of the 1000 bodies go over 5 diameters", func(s scene) { s.lattice(10, 2, 3e8) }},
		{"the 300 bodies lie inside each other", func(s scene) {
			random := rand.New(rand.NewPCG(1, 2))
			for range 300 {
				s.add(sim.Body{Pos: normal(random, 0.1), Vel: normal(random, 1)})
			}
		}},
		{`Use search = "grid"`, allPairs(sim.Swept)},
		{`Use search = "grid"`, allPairs(sim.Classic)},
	} {
		s := newScene(t, func(s *sim.Settings) { s.Space.Size, s.Threads.Mode, s.Threads.Workers = cube(30), sim.Lockstep, 2 })
		each.build(s)
		var flag atomic.Bool
		var notices []string
		s.StopWhen(&flag)
		s.Internals().OnSlowStep(0, func(notice string) {
			notices = append(notices, notice)
			flag.Store(true)
		})
		before := s.Hash()
		if err := s.Step(); !errors.Is(err, sim.ErrStopped) || s.Hash() != before {
			t.Errorf("%s: Step gave %v, or changed the bodies", each.says, err)
		}
		_ = s.Step() // it is stopped at once
		if len(notices) != 1 || !strings.Contains(notices[0], each.says) {
			t.Errorf("the notices are %q, want one with %q", notices, each.says)
		}
	}
}
