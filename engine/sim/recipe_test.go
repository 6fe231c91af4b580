package sim_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"rubble/engine/sim"
)

// The scenes are the same in every run, unless -rapid.seed is given.
func init() {
	flag.Func("scenes", "how many random scenes each law is tried on (24)", flag.Lookup("rapid.checks").Value.Set)
	for name, value := range map[string]string{"scenes": "24", "rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// trial is a test of one random scene. Its failures go to rapid, which then looks for a smaller scene that fails.
type trial struct {
	testing.TB
	draws *rapid.T
}

func (t trial) Errorf(format string, args ...any) { t.draws.Fatalf(format, args...) }
func (t trial) Fatalf(format string, args ...any) { t.draws.Fatalf(format, args...) }
func (t trial) Fatal(args ...any)                 { t.draws.Fatal(args...) }
func (t trial) Cleanup(f func())                  { t.draws.Cleanup(f) }

// pick draws one of the options, and shrinks towards the first.
func pick[T any](t trial, what string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t.draws, what)
}

// recipe is a random scene: its size, unit of length, step, speeds and ratios of radii and of masses all vary.
type recipe struct {
	settings             sim.Settings
	forces               []sim.Force
	seeds                []uint64 // one for each body, which fixes all its values
	unit, speed          float64
	sizeRatio, massRatio float64
	fixed, attracting    float64 // shares of the bodies
}

func eachRecipe(t *testing.T, check func(trial, recipe)) {
	t.Helper()
	rapid.Check(t, func(draws *rapid.T) { check(trial{t, draws}, newRecipe(trial{t, draws})) })
}

func newRecipe(t trial) recipe {
	count := pick(t, "count", 2, 12, 60, 150)
	r := recipe{
		settings: sim.DefaultSettings(), unit: pick(t, "unit", 1, 1e-6, 1e5), fixed: pick(t, "fixed", 0, 0, 0.2),
		sizeRatio: pick(t, "size ratio", 1.0, 3, 30, 1000), massRatio: pick(t, "mass ratio", 1.0, 3, 30, 1e3, 1e6),
	}
	side := math.Cbrt(float64(count)/pick(t, "density", 0.2, 0.03, 0.4)) + 1
	r.speed = r.unit * pick(t, "speed", 2, 0.5, 30)
	r.settings.Threads.Mode = sim.Inline
	space := &r.settings.Space
	space.Size = pick(t, "box", cube(side), v(2*side, 2.2, 2*side), v(2.4, 3, 3*side)).Scale(r.unit)
	space.Boundary = pick(t, "boundary", sim.Reflect, sim.Wrap, sim.Open)
	space.Dt = pick(t, "dt", 1.0/60, 1.0/240, 1.0/15)
	space.Gravity = pick(t, "gravity", sim.Vec3{}, earth, sim.Vec3{}, v(3, 1, -2)).Scale(r.unit)
	// A seed of 0 is no body, so that shrinking can take any away.
	r.seeds = rapid.SliceOfN(rapid.Uint64(), count, count).Draw(t.draws, "bodies")
	return r
}

// attract makes all bodies attract, or some. The heaviest has a G m of a few units.
func (r *recipe) attract(t trial) {
	r.settings.Space.G = pick(t, "G", 1, 0.05, 5) * r.unit * r.unit * r.unit / r.massRatio
	r.settings.Space.SelfGravity, r.attracting = pick(t, "self gravity", true, false), 0.3
}

// pull draws what acts besides uniform gravity: attraction, forces from weak to stiff, both or neither.
func (r *recipe) pull(t trial) {
	if pick(t, "attraction", false, true) {
		r.attract(t)
	}
	r.forces = map[string][]sim.Force{
		"spring": {spring(1)}, "stiff spring": {spring(400)}, "drag": {drag(0.5, 0, sim.Vec3{})},
		"strong drag and spring": {drag(40, 3/r.unit, v(r.unit, 0, 0)), spring(1)},
	}[pick(t, "forces", "none", "spring", "strong drag and spring", "drag", "stiff spring")]
}

func (r recipe) cook(t trial) scene {
	s := newScene(t, func(settings *sim.Settings) { *settings = r.settings })
	s.SetForces(r.forces)
	for i, seed := range r.seeds {
		if seed == 0 {
			continue
		}
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		s.scatter(random, 1, func() sim.Body {
			body := sim.Body{
				Radius: r.unit * 0.7 * math.Pow(r.sizeRatio, -math.Pow(random.Float64(), 2)),
				Mass:   math.Pow(r.massRatio, random.Float64()),
				Vel:    normal(random, r.speed), Spin: normal(random, r.speed/r.unit),
				Fixed: random.Float64() < r.fixed, Attracts: random.Float64() < r.attracting,
			}
			if body.Fixed {
				body.Spin = sim.Vec3{}
			}
			return body
		})
	}
	if s.Len() <= 6 { // as after shrinking; rapid shows this only for a scene that fails
		t.draws.Logf("bodies: %+v", s.bodies())
	}
	return s
}

// runUntilBusy takes no more steps once there have been many hits. A body that shares the energy of one a million times as
// heavy is a thousand times as fast, and would take minutes.
func (s scene) runUntilBusy(steps int) {
	for range steps {
		if stats := s.Stats(); stats.Collisions+stats.WallHits < 30_000 {
			s.run(1)
		}
	}
}
