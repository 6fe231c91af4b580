package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"rubble/engine/field"
	"rubble/engine/sim"
)

// scale is the size of the scene's energies.
func (s scene) scale() float64 {
	scale, space := s.Stats().KineticEnergy, s.Settings().Space
	for body := range s.All() {
		scale += body.Mass * space.Gravity.Length() * space.Size.Length()
	}
	return scale
}

func (s scene) mass() (total float64) {
	for body := range s.All() {
		total += body.Mass
	}
	return total
}

func TestElasticScenesKeepEnergyAndNeverOverlap(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		if r.settings.Space.Boundary == sim.Wrap {
			r.settings.Space.Gravity = sim.Vec3{} // an endless fall has no potential
		}
		s := r.cook(t)
		start, scale := s.energy(), s.scale()
		for range 6 {
			s.runUntilBusy(10)
			below(t, "overlap", s.deepestOverlap(), 1e-7)
		}
		near(t, "energy", s.energy(), start, 1e-9*scale)
	})
}

func TestMomentumIsKeptWithoutWalls(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		r.fixed, r.settings.Space.Gravity, r.settings.Space.Boundary = 0, sim.Vec3{}, pick(t, "boundary", sim.Wrap, sim.Open)
		if pick(t, "attraction", false, true) {
			r.attract(t)
			r.settings.Space.SelfGravity = true // or the pull is not returned
		}
		r.settings.Responses.Default = sim.Response{
			Kind:        pick(t, "kind", sim.Bounce, sim.Merge),
			Restitution: pick(t, "restitution", 1, 0, 0.5), Friction: pick(t, "friction", 0, 0.5),
		}
		s := r.cook(t)
		start := s.Stats().Momentum
		s.runUntilBusy(60)
		nearVec(t, "momentum", s.Stats().Momentum, start, 1e-10*r.speed*s.mass())
	})
}

func TestAngularMomentumIsKeptWithFriction(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		r.fixed, r.settings.Space.Gravity, r.settings.Space.Boundary = 0, sim.Vec3{}, sim.Open
		r.settings.Responses.Default.Restitution, r.settings.Responses.Default.Friction = pick(t, "restitution", 1, 0, 0.5), 0.6
		s := r.cook(t)
		start := s.angularMomentum()
		s.runUntilBusy(60)
		nearVec(t, "angular momentum", s.angularMomentum(), start, 1e-10*r.speed*r.unit*s.mass())
	})
}

func TestInelasticScenesNeverGainEnergy(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		if r.settings.Space.Boundary == sim.Wrap {
			r.settings.Space.Gravity = sim.Vec3{}
		}
		responses := &r.settings.Responses
		responses.Default.Restitution, responses.Default.Friction = pick(t, "restitution", 0.9, 0, 0.3), pick(t, "friction", 0, 0.5)
		responses.WallRestitution = pick(t, "wall restitution", 1, 0, 0.5)
		s := r.cook(t)
		before, scale := s.energy(), s.scale()
		// Resting contact is approximate.
		tolerance := 1e-9 * scale
		if r.settings.Space.Gravity != (sim.Vec3{}) {
			tolerance = 1e-5 * scale
		}
		for step := range 90 {
			s.runUntilBusy(1)
			now := s.energy()
			below(t, fmt.Sprint("gain in step ", step), now-before, tolerance)
			before = now
		}
		below(t, "overlap", s.deepestOverlap(), 0.1)
	})
}

// binding is the energy that self gravity would need to part the bodies.
func (s scene) binding() (energy float64) {
	all, space := s.bodies(), s.Settings().Space
	for i, a := range all {
		for _, b := range all[:i] {
			d, core := offset(space, a.Pos, b.Pos).Length(), max(a.Radius, b.Radius)
			depth := 1 / d
			if d < core {
				depth = (3 - d*d/(core*core)) / (2 * core)
			}
			energy += space.G * a.Mass * b.Mass * depth
		}
	}
	return energy
}

func TestAttractionAndSpringsKeepEnergyOrSaySo_NoRace(t *testing.T) {
	scenes, excused := 0, 0
	eachRecipe(t, func(t trial, r recipe) {
		r.attract(t)
		space, stiffness := &r.settings.Space, 0.0
		space.Gravity, space.SelfGravity, space.Boundary = sim.Vec3{}, true, pick(t, "boundary", sim.Wrap, sim.Open)
		r.settings.Responses.Default.Kind, r.seeds = pick(t, "kind", sim.Bounce, sim.Ignore), r.seeds[:min(len(r.seeds), 40)]
		if space.Boundary == sim.Open && r.settings.Responses.Default.Kind == sim.Ignore {
			stiffness = pick(t, "stiffness", 0.0, 1, 1e4)
			r.forces = []sim.Force{spring(stiffness)}
		}
		s := r.cook(t)
		energy := func() (total, scale float64) {
			positive := s.Stats().KineticEnergy
			for body := range s.All() {
				positive += stiffness * body.Pos.Dot(body.Pos) / 2
			}
			return positive - s.binding(), positive + s.binding()
		}
		start, scale := energy()
		s.runUntilBusy(40)
		scenes++
		if len(s.Notices()) > 0 {
			excused++
			return
		}
		end, endScale := energy()
		near(t, "energy", end, start, 0.01*max(scale, endScale))
	})
	below(t, "the share of scenes with a notice", float64(excused)/float64(scenes), 0.5)
}

func TestDragNeverAddsEnergy(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		r.settings.Space.Gravity = sim.Vec3{}
		r.forces = []sim.Force{drag(pick(t, "linear", 0.1, 0, 20, 150, 1e6), pick(t, "quadratic", 0, 0.1, 1e3)/r.unit, sim.Vec3{})}
		s := r.cook(t)
		for step := range 20 {
			before := s.energy()
			s.runUntilBusy(1)
			below(t, fmt.Sprint("energy after step ", step), s.energy(), before*(1+1e-12))
		}
	})
}

// sameRun steps two worlds, and compares their hits in the order given.
func sameRun(t testing.TB, steps int, a, b scene) {
	for step := range steps {
		for _, s := range []scene{a, b} {
			s.Record(true, true)
			s.runUntilBusy(1)
		}
		if !slices.Equal(a.Hits(), b.Hits()) {
			t.Fatalf("step %d: one run has %d hits and the other %d, or they differ", step, len(a.Hits()), len(b.Hits()))
		}
	}
	if a.Hash() != b.Hash() {
		t.Errorf("the hashes are %s and %s", a.Hash(), b.Hash())
	}
}

func TestGridAndAllPairsFindTheSameHits_NoRace(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		r.pull(t)
		r.settings.Collisions.Rule = pick(t, "rule", sim.Swept, sim.Swept, sim.Classic)
		r.settings.Responses.Default.Kind = pick(t, "kind", sim.Bounce, sim.Bounce, sim.Merge)
		grid := r.cook(t)
		r.settings.Collisions.Search = sim.AllPairs
		sameRun(t, 40, grid, r.cook(t))
	})
}

func TestHitsDoNotDependOnThreads(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		r.pull(t)
		r.settings.Responses.Default.Restitution = pick(t, "restitution", 1, 0, 0.5)
		r.settings.Responses.Default.Friction = pick(t, "friction", 0.0, 1)
		inline := r.cook(t)
		r.settings.Threads.Mode, r.settings.Threads.Workers = sim.Lockstep, pick(t, "workers", 2, 1, 3, 8)
		sameRun(t, 15, inline, r.cook(t))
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
