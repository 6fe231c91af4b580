package sim_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"rubble/engine/sim"
)

func oneOf[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }

// mildRecipe is a random scene whose radii and masses are at most 30 times apart. It does not shrink.
type mildRecipe struct {
	seed     uint64
	settings sim.Settings
	count    int
	unit     float64
	speed    float64
	fixed    float64 // the share of fixed bodies
}

func newMildRecipe(seed uint64) mildRecipe {
	random := rand.New(rand.NewPCG(seed, 0))
	r := mildRecipe{seed: seed, settings: sim.DefaultSettings(), count: oneOf(random, 2, 12, 60, 150), unit: oneOf(random, 1e-6, 1, 1, 1e5)}
	side := math.Cbrt(float64(r.count)/oneOf(random, 0.03, 0.2, 0.4)) + 1
	r.speed = r.unit * oneOf(random, 0.5, 2, 2, 30)
	r.settings.Threads.Mode = sim.Inline
	r.settings.Space.Size = oneOf(random, cube(side), cube(side), v(2*side, 2.2, 2*side), v(2.4, 3, 3*side)).Scale(r.unit)
	r.settings.Space.Boundary = oneOf(random, sim.Reflect, sim.Wrap, sim.Open)
	r.settings.Space.Dt = oneOf(random, 1.0/240, 1.0/60, 1.0/60, 1.0/15)
	if random.IntN(2) == 0 {
		r.settings.Space.Gravity = oneOf(random, earth, v(3, 1, -2)).Scale(r.unit)
	}
	r.fixed = oneOf(random, 0, 0, 0.2)
	return r
}

func (r mildRecipe) cook(t *testing.T) scene {
	t.Helper()
	random := rand.New(rand.NewPCG(r.seed, 1))
	s := newScene(t, func(settings *sim.Settings) { *settings = r.settings })
	spread := oneOf(random, 1.0, 3, 30)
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

func eachMildRecipe(t *testing.T, check func(*testing.T, mildRecipe)) {
	t.Helper()
	scenes, _ := strconv.ParseUint(flag.Lookup("rapid.checks").Value.String(), 10, 64) // an int flag
	for seed := range scenes {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { check(t, newMildRecipe(seed)) })
	}
}

func TestInelasticScenesNeverGainEnergy(t *testing.T) {
	eachMildRecipe(t, func(t *testing.T, r mildRecipe) {
		random := rand.New(rand.NewPCG(r.seed, 3))
		if r.settings.Space.Boundary == sim.Wrap {
			r.settings.Space.Gravity = sim.Vec3{}
		}
		r.settings.Responses.Default.Restitution, r.settings.Responses.Default.Friction = oneOf(random, 0, 0.3, 0.9), oneOf(random, 0, 0.5)
		r.settings.Responses.WallRestitution = oneOf(random, 0, 0.5, 1)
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
