package sim_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/field"
	"rubble/engine/sim"
)

var scenes = flag.Int("scenes", 24, "how many random scenes each law is tried on")

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// recipe is a random scene: its size, unit of length, step, speeds and spread of radii and masses all vary.
type recipe struct {
	seed     uint64
	settings sim.Settings
	count    int
	unit     float64
	speed    float64
	fixed    float64 // the share of fixed bodies
}

func newRecipe(seed uint64) recipe {
	random := rand.New(rand.NewPCG(seed, 0))
	r := recipe{seed: seed, settings: sim.DefaultSettings(), count: pick(random, 2, 12, 60, 150), unit: pick(random, 1e-6, 1, 1, 1e5)}
	side := math.Cbrt(float64(r.count)/pick(random, 0.03, 0.2, 0.4)) + 1
	r.speed = r.unit * pick(random, 0.5, 2, 2, 30)
	r.settings.Threads.Mode = sim.Inline
	r.settings.Space.Size = pick(random, cube(side), cube(side), v(2*side, 2.2, 2*side), v(2.4, 3, 3*side)).Scale(r.unit)
	r.settings.Space.Boundary = pick(random, sim.Reflect, sim.Wrap, sim.Open)
	r.settings.Space.Dt = pick(random, 1.0/240, 1.0/60, 1.0/60, 1.0/15)
	if random.IntN(2) == 0 {
		r.settings.Space.Gravity = pick(random, earth, v(3, 1, -2)).Scale(r.unit)
	}
	r.fixed = pick(random, 0, 0, 0.2)
	return r
}

func (r recipe) cook(t *testing.T) scene {
	t.Helper()
	random := rand.New(rand.NewPCG(r.seed, 1))
	s := newScene(t, func(settings *sim.Settings) { *settings = r.settings })
	spread := pick(random, 1.0, 3, 30)
	s.scatter(random, r.count, func() sim.Body {
		body := sim.Body{
			Radius: r.unit * 0.7 * math.Pow(spread, -random.Float64()), Mass: math.Pow(spread, random.Float64()),
			Vel: normal(random, r.speed), Spin: normal(random, r.speed/r.unit), Fixed: random.Float64() < r.fixed,
		}
		if body.Fixed {
			body.Spin = sim.Vec3{}
		}
		return body
	})
	return s
}

func eachRecipe(t *testing.T, check func(*testing.T, recipe)) {
	t.Helper()
	for seed := range uint64(*scenes) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { check(t, newRecipe(seed)) })
	}
}

// scale is the size of the scene's energies.
func (s scene) scale() float64 {
	scale, space := s.Stats().KineticEnergy, s.Settings().Space
	for body := range s.All() {
		scale += body.Mass * space.Gravity.Length() * space.Size.Length()
	}
	return scale
}

func TestElasticScenesKeepEnergyAndNeverOverlap(t *testing.T) {
	eachRecipe(t, func(t *testing.T, r recipe) {
		if r.settings.Space.Boundary == sim.Wrap {
			r.settings.Space.Gravity = sim.Vec3{} // an endless fall has no potential
		}
		s := r.cook(t)
		start, scale := s.energy(), s.scale()
		for range 6 {
			s.run(10)
			below(t, "overlap", s.deepestOverlap(), 1e-7)
		}
		near(t, "energy", s.energy(), start, 1e-9*scale)
	})
}

func TestMomentumIsKeptWithoutWalls(t *testing.T) {
	eachRecipe(t, func(t *testing.T, r recipe) {
		random := rand.New(rand.NewPCG(r.seed, 2))
		r.fixed, r.settings.Space.Gravity, r.settings.Space.Boundary = 0, sim.Vec3{}, pick(random, sim.Wrap, sim.Open)
		r.settings.Space.SelfGravity, r.settings.Space.G = random.IntN(2) == 0, r.unit*r.unit*r.unit
		r.settings.Responses.Default = sim.Response{
			Kind: pick(random, sim.Bounce, sim.Bounce, sim.Merge), Restitution: pick(random, 0, 0.5, 1), Friction: pick(random, 0, 0.5),
		}
		s := r.cook(t)
		start := s.Stats().Momentum
		s.run(60)
		nearVec(t, "momentum", s.Stats().Momentum, start, 1e-9*r.speed*float64(r.count))
	})
}

func TestAngularMomentumIsKeptWithFriction(t *testing.T) {
	eachRecipe(t, func(t *testing.T, r recipe) {
		r.fixed, r.settings.Space.Gravity, r.settings.Space.Boundary = 0, sim.Vec3{}, sim.Open
		r.settings.Responses.Default.Restitution, r.settings.Responses.Default.Friction = float64(r.seed%3)/2, 0.6
		s := r.cook(t)
		start := s.angularMomentum()
		s.run(60)
		nearVec(t, "angular momentum", s.angularMomentum(), start, 1e-9*r.speed*r.unit*float64(r.count))
	})
}

func TestInelasticScenesNeverGainEnergy(t *testing.T) {
	eachRecipe(t, func(t *testing.T, r recipe) {
		random := rand.New(rand.NewPCG(r.seed, 3))
		if r.settings.Space.Boundary == sim.Wrap {
			r.settings.Space.Gravity = sim.Vec3{}
		}
		r.settings.Responses.Default.Restitution, r.settings.Responses.Default.Friction = pick(random, 0, 0.3, 0.9), pick(random, 0, 0.5)
		r.settings.Responses.WallRestitution = pick(random, 0, 0.5, 1)
		s := r.cook(t)
		before, scale := s.energy(), s.scale()
		// Resting contact is approximate: pushing an overlap out lifts a body a little.
		tolerance := 1e-9 * scale
		if r.settings.Space.Gravity != (sim.Vec3{}) {
			tolerance = 1e-5 * scale
		}
		for step := range 90 {
			s.run(1)
			now := s.energy()
			below(t, fmt.Sprint("gain in step ", step), now-before, tolerance)
			before = now
		}
		below(t, "overlap", s.deepestOverlap(), 0.1)
	})
}

func TestGridAndAllPairsFindTheSameHits(t *testing.T) {
	eachRecipe(t, func(t *testing.T, r recipe) {
		random := rand.New(rand.NewPCG(r.seed, 4))
		r.settings.Collisions.Rule = pick(random, sim.Swept, sim.Swept, sim.Classic)
		r.settings.Responses.Default.Kind = pick(random, sim.Bounce, sim.Bounce, sim.Merge)
		grid := r.cook(t)
		r.settings.Collisions.Search = sim.AllPairs
		every := r.cook(t)
		for step := range 40 {
			for _, s := range []scene{grid, every} {
				s.Record(true, true)
				s.run(1)
			}
			if !slices.Equal(grid.Hits(), every.Hits()) {
				t.Fatalf("step %d: the grid found %d hits, all pairs %d, or they differ", step, len(grid.Hits()), len(every.Hits()))
			}
		}
	})
}

func hashesByThreads(t *testing.T, cook func() scene, steps int) {
	t.Helper()
	var want string
	for _, workers := range []int{0, 1, 2, 3, 8} {
		s := cook()
		if workers > 0 {
			s.configure(func(c *sim.Settings) { c.Threads.Mode, c.Threads.Workers = sim.Lockstep, workers })
		}
		s.run(steps)
		if workers == 0 {
			want = s.Hash()
		} else if s.Hash() != want {
			t.Errorf("%d workers give hash %s, inline gives %s", workers, s.Hash(), want)
		}
		s.Close()
	}
}

func TestHashDoesNotDependOnThreads(t *testing.T) {
	eachRecipe(t, func(t *testing.T, r recipe) {
		r.settings.Responses.Default.Restitution, r.settings.Responses.Default.Friction = float64(r.seed%3)/2, float64(r.seed%2)
		hashesByThreads(t, func() scene { return r.cook(t) }, 15)
	})
}

// The random scenes fit in one block, so these larger ones are what the team really shares.
func TestHashOfLargeFieldsDoesNotDependOnThreads(t *testing.T) {
	for name, change := range map[string]func(*sim.Settings){
		"gas":     func(*sim.Settings) {},
		"wrapped": func(c *sim.Settings) { c.Space.Boundary, c.Responses.Default.Kind = sim.Wrap, sim.Merge },
		"falling": func(c *sim.Settings) {
			c.Space.Gravity, c.Responses.Default.Restitution, c.Responses.Default.Friction = earth, 0.2, 0.4
		},
		"attracting": func(c *sim.Settings) { c.Space.SelfGravity, c.Space.G = true, 0.01 },
		"classic":    func(c *sim.Settings) { c.Collisions.Rule = sim.Classic },
	} {
		t.Run(name, func(t *testing.T) {
			hashesByThreads(t, func() scene {
				s := newScene(t, func(c *sim.Settings) { c.Space.Size = cube(14 * 1.2); change(c) })
				s.lattice(14, 1.2, 2)
				return s
			}, 8)
		})
	}
}

// A long box has many regions, whose islands run side by side.
func TestHashOfIslandsDoesNotDependOnThreads(t *testing.T) {
	for _, boundary := range []sim.Boundary{sim.Reflect, sim.Wrap} {
		hashesByThreads(t, func() scene {
			s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary = v(14, 14, 100), boundary })
			s.fill(field.Spec{Count: 7000, Dispersion: 1})
			return s
		}, 12)
	}
}
