package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rubble/engine/field"
	"rubble/engine/sim"
)

const (
	restingSpeed = 0.01 // in radii a second
	mostOverlap  = 0.05 // in radii
)

// newPit returns a box under the Earth's gravity, with one restitution for bodies and walls.
func newPit(t testing.TB, size sim.Vec3, response sim.Response) scene {
	return newScene(t, func(c *sim.Settings) {
		response.Kind = sim.Bounce
		c.Space.Size, c.Space.Gravity = size, earth
		c.Responses.Default, c.Responses.WallRestitution = response, response.Restitution
	})
}

// fastest is the greatest speed, in radii a second.
func (s scene) fastest() (speed float64) {
	for body := range s.All() {
		speed = max(speed, body.Vel.Length()/body.Radius)
	}
	return speed
}

// comeToRest runs until the bodies have been at rest for a second, and returns when that began. It fails if the energy ever
// exceeds its least so far by more than lifting all bodies through mostRise radii would add.
func (s scene) comeToRest(mostSeconds, mostRise float64) (time float64) {
	s.t.Helper()
	least, lift, space := s.energy(), 0.0, s.Settings().Space
	for body := range s.All() {
		lift += mostRise * body.Radius * body.Mass * space.Gravity.Length()
	}
	for resting := 0.0; resting < 1; time += space.Dt {
		if time > mostSeconds {
			s.t.Fatalf("after %v seconds a body still moves at %v radii a second", mostSeconds, s.fastest())
		}
		s.run(1)
		least = min(least, s.energy())
		if gain := s.energy() - least; gain > lift {
			s.t.Fatalf("at time %v the energy has risen by %v", time, gain)
		}
		resting += space.Dt
		if s.fastest() > restingSpeed {
			resting = 0
		}
	}
	below(s.t, "overlap", s.deepestOverlap(), mostOverlap)
	return time - 1
}

func TestStacksComeToRest_NoRace(t *testing.T) {
	for _, stack := range []struct {
		name         string
		count        int
		radius, gap  float64
		response     sim.Response
		massOf       func(level int) float64
		stepsASecond float64
	}{
		{"a hundred", 100, 0.5, 0.1, sim.Response{Restitution: 0.5, Friction: 0.5}, func(int) float64 { return 1 }, 60},
		{"a heavy top", 100, 0.5, 0, sim.Response{Restitution: 0.2}, func(i int) float64 { return float64(1 + 999*(i/99)) }, 60},
		{"a heavy half", 100, 0.5, 0.02, sim.Response{Restitution: 0.2}, func(i int) float64 { return float64(1 + 999*(i/50)) }, 60},
		{"a heavy top from higher", 100, 0.5, 0.1, sim.Response{Restitution: 0.2}, func(i int) float64 { return float64(1 + 999*(i/99)) }, 60},
		{"a heavy half from higher", 100, 0.5, 0.1, sim.Response{Restitution: 0.2}, func(i int) float64 { return float64(1 + 999*(i/50)) }, 60},
		{"dust in long steps", 20, 1e-4, 0.1, sim.Response{Restitution: 0.2}, func(int) float64 { return 1 }, 10},
		{"heavy and light in turn", 100, 0.5, 0.02, sim.Response{Restitution: 0.2}, func(i int) float64 { return float64(1 + 999*(i%2)) }, 60},
		{"grains of sand", 30, 0.001, 0.1, sim.Response{Restitution: 0.3}, func(i int) float64 { return 1e-6 * float64(1+i) }, 60},
		{"mountains", 30, 20, 0.01, sim.Response{Restitution: 0.3}, func(i int) float64 { return 1e15 * float64(1+i) }, 60},
		{"a heavy ball dropped on a light one", 2, 0.5, 8, sim.Response{}, func(i int) float64 { return float64(1 + 999*i) }, 60},
		{"a lively pair", 2, 0.5, 1, sim.Response{Restitution: 0.9}, func(i int) float64 { return float64(1 + 999*i) }, 60},
		{"coarse steps", 2, 0.5, 0, sim.Response{Restitution: 0.2}, func(i int) float64 { return float64(1 + i) }, 5},
	} {
		t.Run(stack.name, func(t *testing.T) {
			s := newPit(t, v(20, 240, 20).Scale(stack.radius), stack.response)
			s.configure(func(c *sim.Settings) { c.Space.Dt = 1 / stack.stepsASecond })
			var top sim.ID
			for i := range stack.count {
				height := (float64(i)*(2+stack.gap) - 119) * stack.radius
				top = s.add(sim.Body{Pos: v(0, height, 0), Radius: stack.radius, Mass: stack.massOf(i)})
			}
			s.comeToRest(10, 1e-4)
			near(t, "radii from the floor to the top", s.get(top).Pos.Y/stack.radius+121, float64(2*stack.count), 0.025*float64(stack.count))
		})
	}
}

// dropStack adds a hundred bodies, of which the top ten are 1,000 times as heavy, with gaps of 0.3 radii.
func (s scene) dropStack(x, z float64) {
	floor := -s.Settings().Space.Size.Y / 2
	for i := range 100 {
		s.add(sim.Body{Pos: v(x, floor+0.5+1.15*float64(i), z), Mass: float64(1 + 999*(i/90))})
	}
}

// Without the lift, the stack would rise by up to 0.8 radii.
func TestAStackGainsNoEnergyWhateverElseIsInTheWorld_NoRace(t *testing.T) {
	for name, fill := range map[string]func(s scene){
		"many fixed bodies": func(s scene) {
			for i := range 600 {
				s.add(sim.Body{Pos: v(float64(3+i/100), float64(i%100)-50, 0), Fixed: true})
			}
		},
		"a fixed body of a planet's mass": func(s scene) { s.add(sim.Body{Pos: v(5, 20, 0), Mass: 6e24, Fixed: true}) },
		"a heavy ball that slides":        func(s scene) { s.add(sim.Body{Pos: v(5, -64.5, 0), Vel: v(0, 0, 0.1), Mass: 1e9}) },
		"a weight on a spring": func(s scene) {
			s.link(sim.Link{A: s.add(sim.Body{Pos: v(5, 0, 0), Mass: 1e4}), Point: v(5, 3, 0), Kind: sim.Spring, Stiffness: 1e5})
		},
		"a weight that a force lifts": func(s scene) {
			s.add(sim.Body{Pos: v(5, -60, 0), Mass: 1e6})
			s.SetForces([]sim.Force{forceOf(true, func(_, _ sim.Vec3, mass float64) sim.Vec3 { return v(0, 1.2e7*math.Floor(mass/1e6), 0) })})
		},
		"a rod under it": func(s scene) {
			s.edit(1, func(b *sim.Body) { b.Pos.Y, b.Mass = -64.4, 1000 })
			s.link(sim.Link{A: 1, Point: v(0, -68, 0)})
		},
		"ropes within it": func(s scene) {
			for id := sim.ID(1); id < 100; id += 2 {
				s.link(sim.Link{A: id, B: id + 1, Kind: sim.Rope})
			}
		},
		"a rod at its top": func(s scene) { s.link(sim.Link{A: 99, B: 100}) },
		"a floor of bodies": func(s scene) {
			for i := range 600 {
				s.add(sim.Body{Pos: v(float64(i%20)-9.5, float64(i/100)*1.001-64.5, float64(i%100/20)+1.1)})
			}
		},
		"five more stacks": func(s scene) {
			for i := range 5 {
				s.dropStack(1.1*float64(i+1), 0)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newPit(t, v(20, 130, 20), sim.Response{Restitution: 0.2})
			s.dropStack(0, 0)
			fill(s)
			least, speed := math.Inf(1), 0.0
			for step := range 180 {
				s.run(1)
				var energy, weight float64
				speed = 0
				for _, b := range s.bodies()[:100] {
					energy += b.Mass * (b.Vel.Dot(b.Vel)/2 - earth.Dot(b.Pos))
					weight, speed = weight+b.Mass*earth.Length(), max(speed, b.Vel.Length()/b.Radius)
				}
				least = min(least, energy)
				below(t, fmt.Sprint("the rise by step ", step), (energy-least)/(weight*0.5), 1e-3)
			}
			below(t, "the speed", speed, restingSpeed)
			below(t, "the stretch", s.worstStretch(), 1e-6)
			below(t, "the overlap", s.deepestOverlap(), mostOverlap)
		})
	}
}

func TestPilesOfAnyMassesComeToRest_NoRace(t *testing.T) {
	for _, ratio := range []float64{1, 30, 1000} {
		for _, response := range []sim.Response{{Restitution: 0.2}, {Restitution: 0.4, Friction: 0.6, Rolling: 0.05}} {
			t.Run(fmt.Sprint(ratio, "/", response.Friction), func(t *testing.T) {
				s, random := newPit(t, v(2.7, 10, 2.7), response), rand.New(rand.NewPCG(1, 2))
				s.scatter(random, 20, func() sim.Body {
					return sim.Body{Radius: 0.5, Mass: math.Pow(ratio, float64(random.IntN(2))), Vel: normal(random, 1)}
				})
				s.comeToRest(60, 0.001)
			})
		}
	}
}

func TestARoughTubeDoesNotWedgeAndBurst_NoRace(t *testing.T) {
	s, random := newPit(t, v(2.2, 70, 2.2), sim.Response{Restitution: 0.2, Friction: 0.8, Rolling: 0.02}), rand.New(rand.NewPCG(1, 2))
	s.scatter(random, 120, func() sim.Body { return sim.Body{Radius: 0.5, Vel: normal(random, 1)} })
	s.comeToRest(20, 0.001)
}

// Each step's hits drive these bodies into each other. Pushing them apart in the next would raise the pile by ten times this.
func TestWhatAStepSinksIsLiftedInThatStep(t *testing.T) {
	for seed := range uint64(20) {
		s, random := newPit(t, cube(4), sim.Response{}), rand.New(rand.NewPCG(seed, 1))
		s.configure(func(c *sim.Settings) { c.Space.Dt = 1.0 / 15 })
		s.scatter(random, 12, func() sim.Body { return sim.Body{Radius: 0.7, Mass: 1, Vel: normal(random, 2)} })
		perRadius := s.mass() * earth.Length() * 0.7
		for step := range 60 {
			before := s.energy()
			s.run(1)
			below(t, fmt.Sprint("with seed ", seed, " the rise in step ", step), (s.energy()-before)/perRadius, 5e-5)
			below(t, "overlap", s.deepestOverlap(), 0.015)
		}
	}
}

// crowd adds bodies of two masses at random places near the middle, where they overlap.
func (s scene) crowd(seed uint64, count int) {
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range count {
		s.add(sim.Body{Pos: v(random.Float64(), random.Float64(), random.Float64()).Scale(3).Sub(cube(1.5)), Mass: float64(1 + 99*(i%2))})
	}
}

func TestTheLiftAmongWallsIsTheSameForEitherSearch(t *testing.T) {
	cook := func(search sim.Search) scene {
		s := newYard(t, 0)
		s.configure(func(c *sim.Settings) { c.Collisions.Search = search })
		for _, normal := range []sim.Vec3{v(1, 0, 0), v(-1, 0, 0), v(0, 1, 0), v(0, 0, 1), v(0, 0, -1)} {
			s.wall(sim.Wall{Shape: must(sim.Plane(normal)), Pos: normal.Scale(-2)})
		}
		s.crowd(1, 30)
		return s
	}
	sameRun(t, 30, cook(sim.Grid), cook(sim.AllPairs))
}

// The large bodies are not in the grid.
func TestTheLiftOfAPourIsTheSameForEitherSearch_NoRace(t *testing.T) {
	cook := func(search sim.Search) scene {
		s := newPit(t, v(9, 20, 9), sim.Response{Restitution: 0.1})
		s.configure(func(c *sim.Settings) { c.Collisions.Search = search })
		random := rand.New(rand.NewPCG(1, 2))
		s.scatter(random, 4, func() sim.Body { return sim.Body{Radius: 2, Mass: 5} })
		s.scatter(random, 600, func() sim.Body { return sim.Body{Radius: 0.4 + 0.1*random.Float64()} })
		return s
	}
	sameRun(t, 80, cook(sim.Grid), cook(sim.AllPairs))
}

func TestTheLiftPutsNoBodyThroughATurningDrum_NoRace(t *testing.T) {
	for seed := range uint64(16) {
		s := newPit(t, cube(20), sim.Response{})
		s.crowd(100+seed, 50)
		s.wall(sim.Wall{Shape: must(sim.Mesh(octahedron(7, 1))), Spin: v(0, 0, 2)})
		s.run(100)
		for body := range s.All() {
			below(t, fmt.Sprint("with seed ", seed, " the distance from the middle"), body.Pos.Length(), 7)
		}
	}
}

func TestRollingResistanceHoldsABallUpToItsSlope(t *testing.T) {
	for _, slope := range []float64{0.09, 0.2} {
		s := newPit(t, cube(100), sim.Response{Friction: 1, Rolling: 0.1})
		s.configure(func(c *sim.Settings) { c.Space.Gravity = v(10*slope, -10, 0) })
		ball := s.add(sim.Body{Pos: v(0, -49.5, 0)})
		s.runFor(2)
		speed := 2 * 5.0 / 7 * 10 * max(slope-0.1, 0)
		near(t, "speed", s.get(ball).Vel.X, speed, 0.02*speed+1e-6)
		near(t, "distance", s.get(ball).Pos.X, speed, 0.02*speed+0.005)
	}
}

// A stack that has long been still is asleep, which must never show.
func TestASleepingStackNoticesEveryChange(t *testing.T) {
	for name, disturb := range map[string]func(s scene, stand, top sim.ID){
		"its stand goes":     func(s scene, stand, _ sim.ID) { s.Remove(stand) },
		"its stand moves":    func(s scene, stand, _ sim.ID) { s.edit(stand, func(b *sim.Body) { b.Pos.X = 5 }) },
		"its stand shrinks":  func(s scene, stand, _ sim.ID) { s.edit(stand, func(b *sim.Body) { b.Radius = 0.1 }) },
		"its stand is freed": func(s scene, stand, _ sim.ID) { s.edit(stand, func(b *sim.Body) { b.Fixed = false }) },
		"a push":             func(s scene, _, top sim.ID) { s.edit(top, func(b *sim.Body) { b.Vel.X = 0.5 }) },
		"a spin":             func(s scene, _, top sim.ID) { s.edit(top, func(b *sim.Body) { b.Spin.Z = 5 }) },
		"a hit":              func(s scene, _, _ sim.ID) { s.add(sim.Body{Pos: v(-1.2, 2, 0), Vel: v(20, 0, 0)}) },
		"a wind":             func(s scene, _, _ sim.ID) { s.configure(func(c *sim.Settings) { c.Space.Gravity.X = 3 }) },
		"a star": func(s scene, _, _ sim.ID) {
			s.configure(func(c *sim.Settings) { c.Space.G = 1 })
			s.add(sim.Body{Pos: v(20, 0, 0), Mass: 2000, Fixed: true, Attracts: true})
		},
		"another response": func(s scene, _, _ sim.ID) {
			s.configure(func(c *sim.Settings) { c.Responses.Default.Kind = sim.Ignore })
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newPit(t, cube(100), sim.Response{Friction: 0.5})
			stand := s.add(sim.Body{Fixed: true})
			s.add(sim.Body{Pos: v(0, 1, 0)})
			top := s.add(sim.Body{Pos: v(0, 2, 0)})
			s.runFor(2)
			asleep := s.get(top)
			s.runFor(1)
			if now := s.get(top); now.Pos != asleep.Pos || now.Vel != (sim.Vec3{}) {
				t.Fatalf("the stack is not asleep: %+v", now)
			}
			disturb(s, stand, top)
			s.runFor(1)
			if way := s.get(top).Pos.Sub(asleep.Pos).Length(); way < 0.2 {
				t.Errorf("the top has moved by only %v", way)
			}
		})
	}
}

func TestACreepingBallDoesNotFallAsleep(t *testing.T) {
	s := newPit(t, cube(100), sim.Response{})
	ball := s.add(sim.Body{Pos: v(0, -49.5, 0), Vel: v(1e-4, 0, 0)})
	s.runFor(5)
	near(t, "distance", s.get(ball).Pos.X, 5e-4, 1e-12)
}

// stacked returns layers of side by side bodies, each in the hollows of the one below.
func stacked(t testing.TB, side, layers int, response sim.Response) scene {
	s := newPit(t, v(float64(side), 10, float64(side)), response)
	for layer := range layers {
		row := side - layer%2
		for i := range row * row {
			start := float64(1-row) / 2
			s.add(sim.Body{Pos: v(start+float64(i%row), -4.5+float64(layer)*math.Sqrt(0.5), start+float64(i/row))})
		}
	}
	return s
}

// runUntilAsleep gives up after so many steps.
func (s scene) runUntilAsleep(most int) {
	s.run(2)
	for steps := 2; s.fastest() > 0 && steps < most; steps++ {
		s.run(1)
	}
}

// The bodies of each layer touch, and become contacts one by one for hundreds of steps.
func TestNewContactsDoNotKeepAStillPileAwake_NoRace(t *testing.T) {
	s := stacked(t, 10, 10, roughGrains)
	s.runUntilAsleep(70)
	near(t, "the speed", s.fastest(), 0, 0)
}

// The slab is large enough for the solver to cut it into tiles, and long enough at rest to sleep before it is hit.
func TestALargePileIsTheSameOnAnyTeam(t *testing.T) {
	hash := func(workers int) string {
		s := stacked(t, 32, 2, sim.Response{Restitution: 0.1, Friction: 0.5, Rolling: 0.02})
		s.configure(func(c *sim.Settings) { c.Threads.Mode, c.Threads.Workers = sim.Lockstep, workers })
		s.runUntilAsleep(120)
		near(t, "the speed before the hit", s.fastest(), 0, 0)
		s.add(sim.Body{Pos: v(0.1, -2.5, 0.2), Vel: v(1, -20, 0)})
		s.run(8)
		below(t, "overlap", s.deepestOverlap(), mostOverlap)
		return s.Hash()
	}
	if one, three := hash(1), hash(3); one != three {
		t.Errorf("one worker gives the hash %s, and three give %s", one, three)
	}
}

// Here a body can touch another on two sides at once.
func TestABodyWedgedBetweenTwoImagesStops(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Size, c.Space.Boundary, c.Responses.Default.Restitution = v(20, 1.6, 20), sim.Wrap, 0
	})
	s.add(sim.Body{Fixed: true})
	wedge := s.add(sim.Body{Pos: v(-3, 0.8, 0), Vel: v(30, 0, 0)})
	s.run(30)
	below(t, "overlap", s.deepestOverlap(), 0.01)
	near(t, "place", s.get(wedge).Pos.X, -0.6, 0.01)
}

func TestABodyStruckOnTheFloorDoesNotSinkIn(t *testing.T) {
	s := newPit(t, cube(20), sim.Response{})
	lower := s.add(sim.Body{Pos: v(0, -9.5, 0)})
	s.run(30)
	s.add(sim.Body{Pos: v(0, -8.499, 0), Vel: v(0, -0.3, 0)})
	s.run(1)
	near(t, "height", s.get(lower).Pos.Y, -9.5, 1e-5)
}

// pour lets count grains of diameter 1 fall into a square box, in which they come to lie about depth deep.
func pour(t testing.TB, count int, depth float64, response sim.Response) scene {
	side := math.Sqrt(float64(count) * math.Pi / 6 / 0.6 / depth)
	s := newPit(t, v(side, 3*depth, side), response)
	s.fill(field.Spec{Count: count, Dispersion: 1})
	return s
}

// packing is the share of a box in the pile, two diameters clear of the walls and of its surface, that bodies fill.
func (s scene) packing(depth float64) float64 {
	const probes, margin = 20_000, 2
	random, size, inside := rand.New(rand.NewPCG(1, 1)), s.Settings().Space.Size, 0
	bodies := s.bodies()
	for range probes {
		across := func() float64 { return (random.Float64() - 0.5) * (size.X - 2*margin) }
		at := v(across(), margin-size.Y/2+random.Float64()*(0.9*depth-2*margin), across())
		if slices.ContainsFunc(bodies, func(b sim.Body) bool { d := b.Pos.Sub(at); return d.Dot(d) < b.Radius*b.Radius }) {
			inside++
		}
	}
	return float64(inside) / probes
}

func TestPouredSpheresPackAsInExperiments_NoRace(t *testing.T) {
	packing := func(friction float64) float64 {
		s := pour(t, 1100, 9, sim.Response{Restitution: 0.2, Friction: friction})
		s.runFor(4)
		return s.packing(9)
	}
	smooth, rough := packing(0), packing(0.5)
	t.Logf("smooth spheres pack to %.3f, and rough ones to %.3f", smooth, rough)
	near(t, "packing of smooth spheres", smooth, 0.635, 0.015)
	below(t, "packing of rough spheres", rough, smooth-0.02)
}

func TestNoBallSleepsThroughASlightPull(t *testing.T) {
	s := newPit(t, cube(100), sim.Response{})
	s.configure(func(c *sim.Settings) { c.Space.Dt, c.Space.Gravity.X = 1e-4, 0.01 })
	sloped := s.add(sim.Body{Pos: v(0, -49.5, 0)})
	s.run(1000)
	near(t, "speed on a slight slope", s.get(sloped).Vel.X, 0.001, 1e-9)

	s = newPit(t, cube(100), sim.Response{})
	blown := s.add(sim.Body{Pos: v(0, -49.5, 0)})
	s.runFor(1)
	s.SetForces([]sim.Force{drag(1, 0, v(0.001, 0, 0))})
	s.runFor(10)
	near(t, "speed in a slight wind", s.get(blown).Vel.X, 0.001, 1e-6)
}

func TestBodiesThatLeaveAPileBounceAgain(t *testing.T) {
	s := newPit(t, cube(100), sim.Response{Restitution: 0.9})
	s.configure(func(c *sim.Settings) { c.Responses.WallRestitution = 0 })
	pair := [2]sim.ID{s.add(sim.Body{Pos: v(0, -49.5, 0)}), s.add(sim.Body{Pos: v(0, -48.5, 0)})}
	s.run(20)
	for i, side := range []float64{-1, 1} {
		s.edit(pair[i], func(b *sim.Body) { b.Pos, b.Vel = v(0.6*side, 40, 0), v(-0.1*side, 0, 0) })
	}
	s.runFor(2)
	near(t, "speed", s.get(pair[1]).Vel.X, 0.09, 1e-12)
}

func TestAStepTooLongForAPileIsNamed(t *testing.T) {
	s := newPit(t, cube(1), sim.Response{})
	s.configure(func(c *sim.Settings) { c.Space.Dt = 10 })
	s.add(sim.Body{Pos: v(0, 1e-4-0.5, 0), Radius: 1e-4})
	s.run(2)
	if notices := s.Notices(); len(notices) != 1 || !strings.Contains(notices[0], "dt = 10 is too long") {
		t.Errorf("the notices are %q", notices)
	}
}

// The light ball rattles between the peg and the side, and each step's pull makes its last, slow approach a fast one.
func TestAHeavyBallDoesNotPressALightOneIntoAPeg(t *testing.T) {
	for tilt := 0.2; tilt < 1.4; tilt += 0.05 {
		s := newPit(t, v(3, 10, 1), sim.Response{Restitution: 0.3})
		s.add(sim.Body{Pos: v(-1+math.Cos(tilt), -math.Sin(tilt), 0), Radius: 0.5, Fixed: true})
		s.add(sim.Body{Pos: v(-1, 0, 0), Radius: 0.5, Mass: 1})
		s.add(sim.Body{Pos: v(-1, 1.2, 0), Radius: 0.5, Mass: 100})
		for range 120 {
			s.run(1)
			below(t, fmt.Sprintf("the overlap at a tilt of %.2f", tilt), s.deepestOverlap(), mostOverlap)
		}
	}
}
