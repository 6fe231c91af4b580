package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rubble/engine/sim"
)

// Each test here is a kind of fault that users of other engines have reported.

func TestNoTunnellingAtAnySpeed_NoRace(t *testing.T) {
	for _, speed := range []float64{1e2, 1e4, 1e6, 1e9, 1e12} {
		t.Run(fmt.Sprint(speed), func(t *testing.T) {
			s := newScene(t, func(c *sim.Settings) { c.Space.Boundary = sim.Open })
			bullet := s.add(sim.Body{Pos: v(-speed/100, 0, 0), Vel: v(speed, 0, 0), Radius: 0.01})
			target := s.add(sim.Body{Radius: 0.1})
			s.run(1)
			near(t, "the bullet's speed", s.get(bullet).Vel.Length(), 0, 1e-9*speed)
			near(t, "the target's speed", s.get(target).Vel.X, speed, 1e-9*speed)

			boxed := newScene(t, nil)
			ball := boxed.add(sim.Body{Vel: v(speed, 0.3*speed, 0), Radius: 0.01})
			boxed.run(1)
			below(t, "depth in a wall", boxed.deepestOverlap(), 0.011)
			near(t, "speed between walls", boxed.get(ball).Vel.Length(), math.Hypot(speed, 0.3*speed), 1e-9*speed)
		})
	}
}

func TestBulletCrossesAGasWithoutOverlap(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Size = cube(24) })
	s.lattice(8, 2.5, 1)
	s.add(sim.Body{Pos: v(-11.5, 0.2, 0.1), Vel: v(5e4, 7e3, 1.1e4), Radius: 0.05, Mass: 1e-6})
	start := s.energy()
	for range 10 {
		s.run(1)
		below(t, "overlap", s.deepestOverlap(), 1e-6)
	}
	near(t, "energy", s.energy(), start, 1e-9*start)
}

func TestSlowElasticBodiesBounce(t *testing.T) {
	for _, speed := range []float64{1e-2, 1e-6, 1e-12} {
		s := newScene(t, nil)
		a := s.add(sim.Body{Pos: v(-0.5-speed/10, 0, 0), Vel: v(speed, 0, 0)})
		s.add(sim.Body{Pos: v(0.5+speed/10, 0, 0), Vel: v(-speed, 0, 0)})
		s.run(60)
		near(t, "velocity", s.get(a).Vel.X, -speed, 1e-9*speed)
		near(t, "hits", float64(s.Stats().Collisions), 1, 0)
	}
}

func TestElasticBallKeepsItsHeightForMinutes_NoRace(t *testing.T) {
	for _, dt := range []float64{1.0 / 240, 1.0 / 60, 0.1, 1} {
		for _, height := range []float64{0.004, 0.2, 5} {
			for _, onFixed := range []bool{false, true} {
				s := newScene(t, func(c *sim.Settings) { c.Space.Gravity, c.Space.Dt, c.Space.Size = earth, dt, cube(40) })
				floor := -19.5
				if onFixed {
					floor = 3.5
					s.add(sim.Body{Radius: 3, Fixed: true})
				}
				if dt == 1 && height < 0.1 {
					continue // over 16 slow bounces in a step count as rest
				}
				id := s.add(sim.Body{Pos: v(0, floor+height, 0)})
				s.runFor(120)
				ball := s.get(id)
				near(t, fmt.Sprintf("dt %g, fixed %v: the apex", dt, onFixed), ball.Pos.Y+ball.Vel.Y*ball.Vel.Y/(2*9.81)-floor, height, 1e-8)
			}
		}
	}
}

func TestRadiiAThousandTimesApart(t *testing.T) {
	for _, giants := range []int{1, 40} {
		var hashes []string
		for _, search := range []sim.Search{sim.Grid, sim.AllPairs} {
			s := newScene(t, func(c *sim.Settings) {
				c.Space.Size, c.Collisions.Search = cube(2500), search
			})
			random := rand.New(rand.NewPCG(5, 5))
			s.scatter(random, giants, func() sim.Body { return sim.Body{Radius: 200, Mass: 1e6, Vel: normal(random, 5)} })
			placed := s.bodies()
			for i := range 400 {
				giant, outward := placed[i%len(placed)], normal(random, 1).Normalize()
				body := sim.Body{Pos: giant.Pos.AddScaled(outward, 200.5+random.Float64()), Vel: outward.Scale(-20), Radius: 0.2}
				if fits(s.Settings().Space, body, placed) {
					s.add(body)
				}
			}
			s.run(20)
			if hits := s.Stats().Collisions; hits < 300 {
				t.Errorf("%d giants, %s: only %d hits", giants, search, hits)
			}
			below(t, "overlap", s.deepestOverlap(), 1e-6)
			hashes = append(hashes, s.Hash())
		}
		if hashes[0] != hashes[1] {
			t.Errorf("%d giants: the grid and all pairs differ", giants)
		}
	}
}

func TestNarrowWrappingBox(t *testing.T) {
	for _, size := range []float64{2.1, 2.5, 2.99} {
		for _, speed := range []float64{1, 700} {
			s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary = cube(size), sim.Wrap })
			a := s.add(sim.Body{Pos: v(-size/4, 0, 0), Vel: v(speed, 0, 0)})
			s.add(sim.Body{Pos: v(size/4, 0, 0)})
			s.runFor(1)
			// The free path is the box less two diameters, and the first is half of it.
			near(t, "hits", float64(s.Stats().Collisions), math.Floor(speed/(size-2)+0.5), 0)
			below(t, "distance from the middle", math.Abs(s.get(a).Pos.X), size/2)
		}
	}
}

func TestBodyCrossesAWrappingBoxManyTimesInAStep(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.Boundary = cube(10), sim.Wrap })
	id := s.add(sim.Body{Vel: v(60*23, -60*41, 0)})
	s.run(3)
	nearVec(t, "position", s.get(id).Pos, v(-1, -3, 0), 1e-9)
	unwrapped, _ := s.Unwrapped(id)
	nearVec(t, "unwrapped", unwrapped, v(69, -123, 0), 1e-9)
}

func TestManyMergersInOneStep(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Responses.Default.Kind, c.Space.Boundary = sim.Merge, sim.Open })
	s.Record(true, false)
	random := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		outward := normal(random, 1).Normalize()
		s.add(sim.Body{Pos: outward.Scale(8), Vel: outward.Scale(-480).Add(v(1, 0, 0)), Mass: 1 + random.Float64()})
	}
	before, mass := s.Stats(), 0.0
	for body := range s.All() {
		mass += body.Mass
	}
	s.run(1)
	gone := map[sim.ID]bool{}
	for _, hit := range s.Hits() {
		if gone[hit.A] || gone[hit.B] {
			t.Fatalf("%+v involves a body that had merged already", hit)
		}
		gone[hit.B] = true
	}
	if s.Len() != 1 || len(gone) != 199 || len(s.Absorbed()) != 199 {
		t.Fatalf("%d bodies are left after %d merges", s.Len(), len(gone))
	}
	near(t, "mass", s.bodies()[0].Mass, mass, 1e-9)
	near(t, "radius", s.bodies()[0].Radius, 0.5*math.Cbrt(200), 1e-9)
	nearVec(t, "momentum", s.Stats().Momentum, before.Momentum, 1e-8)
}

func TestInelasticCollapseEnds(t *testing.T) {
	for _, restitution := range []float64{0, 0.05, 0.4} {
		s := newScene(t, func(c *sim.Settings) { c.Responses.Default.Restitution, c.Space.Boundary = restitution, sim.Open })
		for i := range 30 {
			x := 1.01 * (float64(i) - 14.5)
			s.add(sim.Body{Pos: v(x, 0, 0), Vel: v(-math.Copysign(3, x), 0, 0)})
		}
		s.run(120)
		below(t, "overlap", s.deepestOverlap(), 0.05)
		below(t, "kinetic energy", s.Stats().KineticEnergy, 0.01)
	}
}

func TestJammedBodiesDoNotStallOrStick(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Size = v(100, 1, 100) })
	id := s.add(sim.Body{Vel: v(1, 5, 0)})
	s.runFor(2)
	nearVec(t, "position in a box one diameter high", s.get(id).Pos, v(2, 0, 0), 1e-9)

	tight := newScene(t, func(c *sim.Settings) { c.Space.Size = cube(0.5) })
	id = tight.add(sim.Body{Pos: v(3, 0, 0), Vel: v(1, 2, 3)})
	tight.run(10)
	nearVec(t, "position in a box smaller than the body", tight.get(id).Pos, v(0, 0, 0), 1e-9)
}

func TestBodiesThatShareACentre(t *testing.T) {
	for _, rule := range []sim.Rule{sim.Swept, sim.Classic} {
		s := newScene(t, func(c *sim.Settings) {
			c.Space.Boundary, c.Space.SelfGravity, c.Collisions.Rule = sim.Open, true, rule
		})
		random := rand.New(rand.NewPCG(8, 8))
		for i := range 120 {
			s.add(sim.Body{Vel: normal(random, float64(i%2))})
		}
		before := s.Stats().Momentum
		s.run(10)
		nearVec(t, string(rule)+": momentum", s.Stats().Momentum, before, 1e-9)
	}
}

func TestBoxShrinksPastItsBodies(t *testing.T) {
	for _, boundary := range []sim.Boundary{sim.Reflect, sim.Wrap} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Boundary = boundary })
		s.lattice(6, 12, 1)
		s.run(2)
		start := s.energy()
		s.configure(func(c *sim.Settings) { c.Space.Size = cube(20) })
		s.run(2)
		for body := range s.All() {
			below(t, "distance from the middle", max(math.Abs(body.Pos.X), math.Abs(body.Pos.Y), math.Abs(body.Pos.Z)), 10)
		}
		near(t, "energy", s.energy(), start, 1e-9*start)
	}
}

func TestFarBodiesLeaveTheRestAlone(t *testing.T) {
	run := func(far bool) scene {
		s := newScene(t, func(c *sim.Settings) { c.Space.Boundary = sim.Open })
		s.lattice(7, 1.3, 1)
		if far {
			s.add(sim.Body{Pos: v(1e12, 0, 0), Vel: v(6, 0, 0)})
			s.add(sim.Body{Pos: v(1e12+2, 0, 0)})
			s.add(sim.Body{Pos: v(0, 50, 0), Vel: v(0, 1e13, 0)})
			s.add(sim.Body{Pos: v(0, 0, -1e40), Vel: v(1, 0, -1e30)})
		}
		s.run(30)
		return s
	}
	if with, without := run(true).Stats().Collisions, run(false).Stats().Collisions; with != without+1 {
		t.Errorf("%d hits with the far bodies, want the %d without them and one more", with, without)
	}
}

func TestIDNeverNamesAnotherBody(t *testing.T) {
	for _, mode := range []sim.Mode{sim.Inline, sim.Async} {
		s := newScene(t, func(c *sim.Settings) { c.Threads.Mode = mode })
		keeper := s.add(sim.Body{Pos: v(9, 0, 0), Tag: "keeper"})
		var gone []sim.ID
		for i := range 500 {
			id := s.add(sim.Body{Tag: fmt.Sprint(i)})
			s.run(1)
			if last, _ := s.Remove(id); last.Tag != fmt.Sprint(i) {
				t.Fatalf("body %d came back as %+v", id, last)
			}
			gone = append(gone, id)
		}
		s.add(sim.Body{})
		for _, id := range gone {
			if _, alive := s.Body(id); alive || s.Push(id, v(1, 0, 0)) == nil {
				t.Fatalf("%s: removed body %d still answers", mode, id)
			}
		}
		if body := s.get(keeper); body.Tag != "keeper" || body.Pos != v(9, 0, 0) {
			t.Errorf("%s: the keeper became %+v", mode, body)
		}
	}
}
