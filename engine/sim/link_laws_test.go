package sim_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"testing"

	"rubble/engine/sim"
)

// tangle draws how a scene's bodies are to be linked, and returns what does it. Each link starts without energy.
func (r *recipe) tangle(t trial, anchored bool) func(scene) {
	r.seeds = r.seeds[:min(len(r.seeds), 16)]
	r.settings.Responses.Default.Restitution, r.settings.Responses.Default.Friction = pick(t, "restitution", 1, 0.5, 0), pick(t, "friction", 0, 0.4)
	seed, perBody := pick(t, "links", uint64(1), 2, 3, 4), pick(t, "links for each body", 0.5, 1, 2)
	kinds := pick(t, "kinds", []sim.LinkKind{sim.Rod}, []sim.LinkKind{sim.Rope}, []sim.LinkKind{sim.Spring}, []sim.LinkKind{sim.Rod, sim.Rope, sim.Spring})
	stiffness, breaks := pick(t, "stiffness", 10, 1e4, 1e9, 1e40), pick(t, "breaks", 0, 0, 50*r.unit)
	return func(s scene) {
		random, bodies := rand.New(rand.NewPCG(seed, 0)), s.bodies()
		for range int(math.Ceil(perBody * float64(len(bodies)))) {
			a, b := bodies[random.IntN(len(bodies))], bodies[random.IntN(len(bodies))]
			l := sim.Link{A: a.ID, B: b.ID, Kind: kinds[random.IntN(len(kinds))], Breaks: breaks}
			if l.Kind == sim.Spring {
				l.Stiffness, l.Damping = stiffness, float64(random.IntN(2))
			}
			if l.A == l.B && anchored {
				l.B, l.Point = 0, a.Pos.Add(normal(random, r.unit))
			}
			if l.A != l.B {
				s.link(l)
			}
		}
	}
}

func TestLinksKeepMomentumAndAddNoEnergy(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		r.fixed, r.settings.Space.Gravity, r.settings.Space.Boundary = 0, sim.Vec3{}, pick(t, "no walls", sim.Open, sim.Wrap)
		tangle := r.tangle(t, false)
		s := r.cook(t)
		tangle(s)
		before, angular, scale := s.Stats(), s.angularMomentum(), 0.0
		for body := range s.All() {
			scale += body.Mass * body.Vel.Length()
		}
		s.runUntilBusy(10)
		nearVec(t, "the momentum", s.Stats().Momentum, before.Momentum, 1e-10*scale)
		below(t, "the kinetic energy", s.Stats().KineticEnergy, 1.05*before.KineticEnergy)
		if r.settings.Space.Boundary == sim.Open {
			nearVec(t, "the angular momentum", s.angularMomentum(), angular, 1e-3*scale*r.settings.Space.Size.Length())
		}
	})
}

func TestLinkedWorldsHaveOneHashForAnyWorkersAndStops(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		tangle := r.tangle(t, true)
		r.settings.Responses.Default.Kind = pick(t, "response", sim.Bounce, sim.Bounce, sim.Merge)
		var flag atomic.Bool
		var hitsLeft atomic.Int64
		restitution := r.settings.Responses.Default.Restitution
		r.settings.Responses.Default.Curve = &sim.Curve{Concurrent: true, At: func(float64) (float64, error) {
			flag.Store(flag.Load() || hitsLeft.Add(-1) == 0)
			return restitution, nil
		}}
		alone := r.cook(t)
		r.settings.Threads.Mode, r.settings.Threads.Workers, r.settings.Collisions.Search = sim.Lockstep, 3, sim.AllPairs
		team := r.cook(t)
		team.StopWhen(&flag)
		tangle(alone)
		tangle(team)
		for range 6 {
			hitsLeft.Store(0)
			alone.run(1)
			hitsLeft.Store(2)
			if errors.Is(team.Step(), sim.ErrStopped) {
				flag.Store(false)
				team.run(1)
			}
		}
		if team.Hash() != alone.Hash() {
			t.Errorf("the hashes are %s and %s", alone.Hash(), team.Hash())
		}
	})
}

// The cloth is large enough to be cut into tiles, and the hail for its hits to be shared out.
func TestALargeClothHasOneHashForAnyWorkers(t *testing.T) {
	hashes := map[string]bool{}
	for _, workers := range []int{1, 3} {
		s := openWorld(t, earth)
		s.configure(func(s *sim.Settings) { s.Threads.Mode, s.Threads.Workers = sim.Lockstep, workers })
		s.cloth(48, sim.Link{}, func(x, z int) bool { return z == 0 })
		random := rand.New(rand.NewPCG(1, 1))
		for i := range 8000 {
			s.add(sim.Body{Pos: v(float64(i%40-20), float64(1+i/1600), float64(i/40%40-20)), Vel: normal(random, 6), Radius: 0.3})
		}
		s.run(4)
		hashes[s.Hash()] = true
	}
	if len(hashes) != 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestAFrameWithTooManyRodsKeepsItsMomentumToRounding(t *testing.T) {
	s, random := openWorld(t, sim.Vec3{}), rand.New(rand.NewPCG(1, 1))
	var ids []sim.ID
	for range 8 {
		id := s.add(sim.Body{Pos: normal(random, 5), Vel: normal(random, 30), Radius: 0.01, Mass: math.Pow(1e6, random.Float64())})
		for _, other := range ids {
			s.link(sim.Link{A: id, B: other})
		}
		ids = append(ids, id)
	}
	before := s.Stats().Momentum
	s.run(5)
	nearVec(t, "the momentum", s.Stats().Momentum, before, 1e-14*before.Length())
}
