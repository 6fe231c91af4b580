package sim_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"rubble/engine/physics/wall"
	"rubble/engine/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s scene) wall(w sim.Wall) sim.WallID {
	s.t.Helper()
	id, err := s.AddWall(w)
	if err != nil {
		s.t.Fatal(err)
	}
	return id
}

// within returns a point as it lies in a wall's own frame.
func (s scene) within(id sim.WallID, p sim.Vec3) sim.Vec3 {
	w, _ := s.Wall(id)
	turn, d := wall.TurnOf(w.Rotation), p.Sub(w.Pos)
	return v(turn[0].Dot(d), turn[1].Dot(d), turn[2].Dot(d))
}

// octahedron has |x| + |y| + |z| = size, and each of its faces cut into cuts² triangles.
func octahedron(size float64, cuts int) (all []sim.Triangle) {
	for signs := range 8 {
		sign := func(bit int) float64 { return float64(1-2*(signs>>bit&1)) * size / float64(cuts) }
		at := func(i, j int) sim.Vec3 { return v(sign(0)*float64(i), sign(1)*float64(j), sign(2)*float64(cuts-i-j)) }
		for i := range cuts {
			for j := range cuts - i {
				all = append(all, sim.Triangle{at(i, j), at(i+1, j), at(i, j+1)})
				if i+j+1 < cuts {
					all = append(all, sim.Triangle{at(i+1, j), at(i+1, j+1), at(i, j+1)})
				}
			}
		}
	}
	return all
}

// solid is a shape with a formula of the test's own for how far a point is from it, on the side where the bodies are.
type solid struct {
	shape *sim.Shape
	room  func(p sim.Vec3) float64
	sharp sim.Vec3 // a corner or an edge, to aim at
}

func vessel(kind string, u float64) solid {
	if kind == "mesh" {
		return solid{must(sim.Mesh(octahedron(14*u, 3))), func(p sim.Vec3) float64 {
			return (14*u - math.Abs(p.X) - math.Abs(p.Y) - math.Abs(p.Z)) / math.Sqrt(3)
		}, v(0, -14*u, 0)}
	}
	// A tube with a cone below and a lid above.
	profile := []sim.ProfilePoint{{R: 0, Y: -12 * u}, {R: 8 * u, Y: -4 * u}, {R: 8 * u, Y: 0}, {R: 8 * u, Y: 8 * u}, {R: 0, Y: 8 * u}}
	return solid{must(sim.Lathe(profile)), func(p sim.Vec3) float64 {
		r := math.Hypot(p.X, p.Z)
		return min(8*u-r, 8*u-p.Y, (p.Y+12*u-r)/math.Sqrt2)
	}, v(0, -12*u, 0)}
}

func obstacle(kind string, u float64) solid {
	switch kind {
	case "sphere":
		return solid{must(sim.Sphere(u)), func(p sim.Vec3) float64 { return p.Length() - u }, v(u, 0, 0)}
	case "line":
		return solid{must(sim.Line(v(-2*u, 0, 0), v(2*u, 0, 0), 0)), func(p sim.Vec3) float64 {
			return v(max(0, math.Abs(p.X)-2*u), p.Y, p.Z).Length()
		}, v(2*u, 0, 0)}
	case "ring":
		return solid{must(sim.Lathe([]sim.ProfilePoint{{R: 2 * u, Y: -u}, {R: 2 * u, Y: u}})), func(p sim.Vec3) float64 {
			return math.Hypot(math.Hypot(p.X, p.Z)-2*u, max(0, math.Abs(p.Y)-u))
		}, v(2*u, u, 0)}
	}
	half := v(2*u, 0.01*u, u)
	return solid{must(sim.Box(half.Scale(2))), func(p sim.Vec3) float64 {
		return v(max(0, math.Abs(p.X)-half.X), max(0, math.Abs(p.Y)-half.Y), max(0, math.Abs(p.Z)-half.Z)).Length()
	}, half}
}

// cage is random obstacles and bodies in a closed vessel.
type cage struct {
	scene
	solids map[sim.WallID]solid
}

type cageRecipe struct {
	settings    sim.Settings
	seed        uint64
	unit, speed float64
	vessel      string
	obstacles   []string
	stir        float64 // how fast the walls move and turn
	steps       int
}

func eachCage(t *testing.T, check func(trial, cageRecipe)) {
	t.Helper()
	rapid.Check(t, func(draws *rapid.T) {
		t := trial{t, draws}
		r := cageRecipe{
			settings: sim.DefaultSettings(), seed: rapid.Uint64().Draw(draws, "seed"), steps: 60,
			unit: pick(t, "unit", 1, 1e-9, 1e7), speed: pick(t, "speed", 10.0, 1, 300, 5e4), vessel: pick(t, "vessel", "mesh", "lathe"),
			obstacles: rapid.SliceOfN(rapid.SampledFrom([]string{"box", "sphere", "line", "ring"}), 0, 4).Draw(draws, "obstacles"),
		}
		if r.speed > 1000 {
			r.steps = 3
		}
		r.settings.Threads.Mode, r.settings.Space.Boundary = sim.Inline, sim.Open
		r.settings.Space.Gravity = earth.Scale(r.unit * pick(t, "gravity", 0.0, 1, 20))
		check(t, r)
	})
}

func (r cageRecipe) cook(t testing.TB) cage {
	random := rand.New(rand.NewPCG(r.seed, 0))
	c := cage{newScene(t, func(c *sim.Settings) { *c = r.settings }), map[sim.WallID]solid{}}
	var aims []sim.Vec3
	add := func(each solid, w sim.Wall) {
		w.Shape, w.Rotation = each.shape, normal(random, 90)
		turn := wall.TurnOf(w.Rotation)
		c.solids[c.wall(w)], aims = each, append(aims, w.Pos.Add(turn.Out(each.sharp)))
	}
	add(vessel(r.vessel, r.unit), sim.Wall{Vel: normal(random, r.stir*r.unit), Spin: normal(random, r.stir/4)})
	for _, kind := range r.obstacles {
		add(obstacle(kind, r.unit), sim.Wall{Pos: normal(random, 2*r.unit)})
	}
	for c.Len() < 12 {
		b := sim.Body{Pos: normal(random, 3*r.unit), Radius: r.unit * (0.05 + 0.5*random.Float64()), Mass: 1 + random.Float64()}
		b.Vel = aims[random.IntN(len(aims))].Sub(b.Pos).Normalize().Scale(r.speed * r.unit)
		if c.depthOf(b) < 0 && !c.Internals().Touches(b.Pos, b.Radius) {
			c.add(b)
		}
	}
	return c
}

// depthOf returns how many radii a body reaches into a wall or beyond it.
func (c cage) depthOf(b sim.Body) float64 {
	depth := math.Inf(-1)
	for id, each := range c.solids {
		depth = max(depth, 1-each.room(c.within(id, b.Pos))/b.Radius)
	}
	return depth
}

func (c cage) runWithin(steps int, mostDepth float64) {
	c.t.Helper()
	for range steps {
		c.run(1)
		for b := range c.All() {
			below(c.t, "a body's depth in a wall", c.depthOf(b), mostDepth)
		}
	}
}

func TestStillWallsHoldAndKeepEnergy(t *testing.T) {
	eachCage(t, func(t trial, r cageRecipe) {
		c := r.cook(t)
		before, scale := c.energy(), c.Stats().KineticEnergy+100*r.unit*r.settings.Space.Gravity.Length()
		c.runWithin(r.steps, 1e-7)
		near(t, "the change of energy", (c.energy()-before)/scale, 0, 1e-9)
	})
}

func (r *cageRecipe) roughen(t trial) {
	e := pick(t, "restitution", 1, 0, 0.5)
	r.settings.Responses.Default.Restitution, r.settings.Responses.WallRestitution = e, e
	r.settings.Responses.Default.Friction = pick(t, "friction", 0, 0.5)
}

func TestWallsHoldWhatRestsAndTakeItsMomentum_NoRace(t *testing.T) {
	eachCage(t, func(t trial, r cageRecipe) {
		r.roughen(t)
		r.stir = pick(t, "stir", 0.0, 3)
		if r.stir > 0 {
			r.obstacles = nil // the vessel would crush bodies against them
		}
		c := r.cook(t)
		before := c.Stats().Momentum
		c.runWithin(2*r.steps, 0.1)
		total, mass := c.Stats().Momentum, 0.0
		for b := range c.All() {
			mass += b.Mass
		}
		for w := range c.Walls() {
			total = total.Add(w.Impulse)
		}
		// A pile that falls asleep loses what is left of its velocity.
		pulled := r.settings.Space.Gravity.Scale(mass * c.Time())
		nearVec(t, "the momentum of bodies and walls", total, before.Add(pulled), 1e-5*pulled.Length()+1e-9*mass*r.speed*r.unit)
	})
}

func TestBodiesThatSlideRoundAVesselTogetherDoNotSinkIn(t *testing.T) {
	r := cageRecipe{settings: sim.DefaultSettings(), seed: 4, unit: 1e-9, speed: 300, vessel: "lathe", stir: 3}
	r.settings.Threads.Mode, r.settings.Space.Boundary, r.settings.Space.Gravity = sim.Inline, sim.Open, earth.Scale(r.unit)
	r.settings.Responses.Default, r.settings.Responses.WallRestitution = sim.Response{Kind: sim.Bounce, Friction: 0.5}, 0
	r.cook(t).runWithin(70, 0.05)
}

// In each of these the bodies collapse against the wall, which must not be taken for a crush.
func TestAMovingVesselHoldsWhatCollapsesInIt(t *testing.T) {
	for seed, vessel := range map[uint64]string{0: "mesh", 3: "lathe", 5: "lathe", 8: "mesh"} {
		r := cageRecipe{settings: sim.DefaultSettings(), seed: seed, unit: 1, speed: 300, vessel: vessel, stir: 3}
		r.settings.Threads.Mode, r.settings.Space.Boundary = sim.Inline, sim.Open
		r.settings.Responses.Default = sim.Response{Kind: sim.Bounce, Friction: 0.5 * float64(seed%2)}
		r.settings.Responses.WallRestitution = 0
		r.cook(t).runWithin(20, 0.05)
	}
}

func TestWallsGiveOneHashForAnyWorkersAndSearch(t *testing.T) {
	eachCage(t, func(t trial, r cageRecipe) {
		r.roughen(t)
		r.stir, r.speed = pick(t, "stir", 0.0, 1), min(r.speed, 300)
		inline := r.cook(t)
		r.settings.Threads.Mode, r.settings.Threads.Workers = sim.Lockstep, pick(t, "workers", 2, 1, 3)
		r.settings.Collisions.Search = pick(t, "search", sim.Grid, sim.AllPairs)
		sameRun(t, 30, inline.scene, r.cook(t).scene)
	})
}

func TestWallsHoldInAsyncMode(t *testing.T) {
	eachCage(t, func(t trial, r cageRecipe) {
		r.roughen(t)
		r.settings.Threads.Mode, r.settings.Threads.Sync, r.speed = sim.Async, sim.Mutex, min(r.speed, 300)
		c := r.cook(t)
		c.run(r.steps)
		c.configure(func(c *sim.Settings) { c.Threads.Mode = sim.Inline })
		for b := range c.All() {
			below(t, "a body's depth in a wall", c.depthOf(b), 0.1)
		}
	})
}

// A bullet must not pass a thin wall at any speed, wherever it meets it.
func TestNothingPassesAThinWall(t *testing.T) {
	eachCage(t, func(t trial, r cageRecipe) {
		random, each := rand.New(rand.NewPCG(r.seed, 0)), obstacle(pick(t, "kind", "box", "line", "ring", "sphere"), r.unit)
		s := newScene(t, func(c *sim.Settings) { *c = r.settings })
		w := sim.Wall{Shape: each.shape, Rotation: normal(random, 90)}
		s.wall(w)
		turn, way := wall.TurnOf(w.Rotation), normal(random, 1).Normalize()
		speed := r.unit * pick(t, "bullet", 1e6, 1e9, 1e14)
		aim := turn.Out(each.sharp).AddScaled(normal(random, 1).Normalize(), 0.0099*r.unit)
		s.add(sim.Body{Pos: aim.AddScaled(way, -9*r.unit), Vel: way.Scale(speed), Radius: 0.01 * r.unit})
		s.run(1)
		if s.Stats().WallHits == 0 {
			t.Errorf("the bullet went through")
		}
	})
}
