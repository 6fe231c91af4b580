package sim_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"rubble/engine/field"
	"rubble/engine/sim"
)

func TestSignalFirstRepeatsNoPassInLockstep(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Threads.Mode, c.Threads.Fault = sim.Lockstep, sim.SignalFirst })
	s.Reset() // wakes workers that have had no job yet
	id := s.add(sim.Body{Vel: v(60, 0, 0)})
	s.run(1)
	s.configure(func(c *sim.Settings) { c.Threads.Mode = sim.Inline })
	near(t, "x", s.get(id).Pos.X, 1, 1e-12)
}

func TestAPileRestsOnWhenItsBodiesBecomeLighter_NoRace(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Size, c.Space.Gravity = v(4, 20, 4), earth
		c.Responses.Default.Restitution, c.Responses.WallRestitution = 0.2, 0.2
	})
	s.scatter(rand.New(rand.NewPCG(1, 2)), 80, func() sim.Body { return sim.Body{Radius: 0.5, Mass: 1000} })
	s.run(400)
	for _, body := range s.bodies() {
		if err := s.Edit(body.ID, func(b *sim.Body) { b.Mass = 1 }); err != nil {
			t.Fatal(err)
		}
	}
	s.run(1)
	below(t, "kinetic energy", s.Stats().KineticEnergy, 1)
	s.run(200)
	s.configure(func(c *sim.Settings) { c.Space.Gravity = earth.Scale(0.001) })
	s.run(1)
	below(t, "kinetic energy under less gravity", s.Stats().KineticEnergy, 0.1)
}

func TestARoughPileDoesNotBurst_NoRace(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Size, c.Space.Gravity = v(5, 30, 5), earth
		c.Responses.Default.Restitution, c.Responses.WallRestitution, c.Responses.Default.Friction = 0.5, 0.5, 0.4
	})
	s.fill(field.Spec{Count: 250, Dispersion: 1})
	s.runFor(9)
	for range 300 {
		s.run(1)
		below(t, "kinetic energy per body", s.Stats().KineticEnergy/250, 0.05)
	}
}

func TestAFarBodyHidesNoHit(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Boundary = sim.Open })
	for i := range 200 {
		s.Reset()
		x := float64(i)
		s.add(sim.Body{Pos: v(-math.Pow(10, 13+float64(i%37)/9), 0, 0)})
		s.add(sim.Body{Pos: v(x-0.55, 0, 0), Vel: v(1, 0, 0)})
		s.add(sim.Body{Pos: v(x+0.55, 0, 0), Vel: v(-1, 0, 0)})
		s.run(10)
		near(t, "collisions", float64(s.Stats().Collisions), 1, 0)
	}
}

func TestAStepEndsWithABodyVastlyWiderThanAWrappingBox(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Boundary = sim.Wrap })
	id := s.add(sim.Body{Radius: 1e20, Fixed: true})
	s.run(2)
	nearVec(t, "pos", s.get(id).Pos, v(0, 0, 0), 0)
}

func TestAttractionOutOfRangeFailsTheStep(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.SelfGravity, c.Space.G = true, 1e50 })
	for i := range 20 {
		s.add(sim.Body{Pos: v(float64(i)*1e-49, 0, 0), Mass: 1e50, Radius: 1e-50})
	}
	before := s.Hash()
	if err := s.Step(); err == nil || !strings.Contains(err.Error(), "attraction") || s.Hash() != before {
		t.Errorf("the step gave %v, and took the hash from %s to %s", err, before, s.Hash())
	}
}

func TestBothSearchesAgreeOnACrowdThatOverlaps(t *testing.T) {
	var hashes []string
	for _, search := range []sim.Search{sim.Grid, sim.AllPairs} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Collisions.Search = cube(8), search })
		random := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			s.add(sim.Body{Pos: normal(random, 2), Vel: normal(random, 20)})
		}
		s.run(3)
		hashes = append(hashes, s.Hash())
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %q", hashes)
	}
}
