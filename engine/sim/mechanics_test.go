package sim_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/sim"
)

func TestGalperinCountsDigitsOfPi(t *testing.T) {
	for ratio, want := range map[float64]uint64{1: 3, 1e2: 31, 1e4: 314, 1e6: 3141, 1e8: 31415} {
		for _, speed := range []float64{1, 0.01} {
			s := newScene(t, func(c *sim.Settings) { c.Space.Dt = 1 / (20 * speed) })
			s.add(sim.Body{Pos: v(0, 0, -48)})
			s.add(sim.Body{Pos: v(0, 0, -45), Vel: v(0, 0, -speed), Mass: ratio})
			s.run(1200)
			if stats := s.Stats(); stats.Collisions+stats.WallHits != want {
				t.Errorf("ratio %g at speed %g: %d hits, want %d", ratio, speed, stats.Collisions+stats.WallHits, want)
			}
		}
	}
}

func TestPlasticHitCountsOnce(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Responses.Default.Restitution = 0 })
	a := s.add(sim.Body{Pos: v(-1, -1, -1), Vel: v(0.7, 0.7, 0.7), Mass: 3})
	s.add(sim.Body{Mass: 7})
	s.runFor(5)
	nearVec(t, "velocity", s.get(a).Vel, cube(0.21), 1e-12)
	near(t, "hits", float64(s.Stats().Collisions), 1, 0)
}

func TestSlidingBallRollsAtFiveSevenths(t *testing.T) {
	for _, dt := range []float64{1.0 / 240, 1.0 / 60, 1.0 / 20} {
		for _, restitution := range []float64{0, 1} {
			for _, radius := range []float64{0.05, 2} {
				s := newScene(t, func(c *sim.Settings) {
					c.Space.Gravity, c.Space.Dt, c.Responses.Default.Friction, c.Responses.WallRestitution = earth, dt, 0.3, restitution
				})
				id := s.add(sim.Body{Pos: v(-20, radius-50, 0), Vel: v(7, 0, 0), Radius: radius})
				s.runFor(0.5)
				near(t, "speed while it slides", s.get(id).Vel.X, 7-0.3*9.81*0.5, 1e-9)
				s.runFor(2)
				ball := s.get(id)
				nearVec(t, "velocity", ball.Vel, v(5, 0, 0), 1e-9)
				nearVec(t, "spin", ball.Spin, v(0, 0, -5/radius), 1e-8)
				near(t, "height", ball.Pos.Y, radius-50, 1e-9)
			}
		}
	}
}

func TestBallRollsDownASlopeAtFiveSevenths(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Gravity, c.Responses.Default.Friction = v(2, -9, 0), 1 })
	id := s.add(sim.Body{Pos: v(0, -49.5, 0)})
	s.runFor(3)
	near(t, "speed", s.get(id).Vel.X, 2*3*5.0/7, 1e-9)
}

func TestBallLeavesAFixedSphereAtTwoThirdsOfItsHeight(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Gravity, c.Responses.Default.Restitution, c.Space.Dt = earth, 0, 1.0/240
	})
	s.add(sim.Body{Radius: 9.5, Fixed: true})
	id := s.add(sim.Body{Pos: v(0, 10, 0), Vel: v(0.1, 0, 0)})
	left := 0.0
	for s.get(id).Pos.Y > 0 {
		before := s.get(id)
		s.run(1)
		if s.get(id).Vel.X-before.Vel.X > 1e-9 {
			left = before.Pos.Y
		}
	}
	near(t, "the height at which it leaves", left, 20.0/3, 0.1)
}

func TestPilesRest_NoRace(t *testing.T) {
	for _, pile := range []struct {
		name                                     string
		unit, dt, restitution, onWalls, friction float64
		gravity                                  sim.Vec3
	}{
		{"plain", 1, 1.0 / 60, 0.2, 0.2, 0, earth},
		{"rough", 1, 1.0 / 60, 0.5, 0.5, 0.5, earth},
		{"elastic walls", 1, 1.0 / 60, 0.2, 1, 0, earth},
		{"elastic grains", 1, 1.0 / 60, 1, 0, 0, earth},
		{"small", 0.1, 1.0 / 60, 0.2, 0.2, 0, earth},
		{"coarse steps", 1, 1.0 / 20, 0, 0, 0, earth},
		{"sideways", 1, 1.0 / 120, 0.6, 0.6, 0, v(20, 0, 0)},
	} {
		t.Run(pile.name, func(t *testing.T) {
			s := newScene(t, func(c *sim.Settings) {
				c.Space.Size, c.Space.Gravity, c.Space.Dt = v(12, 12, 3.4).Scale(pile.unit), pile.gravity, pile.dt
				c.Responses.Default.Restitution, c.Responses.Default.Friction = pile.restitution, pile.friction
				c.Responses.WallRestitution = pile.onWalls
			})
			random := rand.New(rand.NewPCG(2, 2))
			s.scatter(random, 130, func() sim.Body { return sim.Body{Radius: 0.5 * pile.unit, Vel: normal(random, pile.unit)} })
			s.runFor(10 * math.Sqrt(pile.unit))
			below(t, "kinetic energy per body", s.Stats().KineticEnergy/float64(s.Len()), 0.02*pile.unit)
			below(t, "overlap", s.deepestOverlap(), 0.04)
		})
	}
}

func TestRestingStackHasNoVelocityAndFallsWhenItsBaseGoes(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Gravity, c.Responses.Default.Restitution, c.Responses.WallRestitution = earth, 0.3, 0.3
	})
	base, top := s.add(sim.Body{Pos: v(0, -49, 0)}), s.add(sim.Body{Pos: v(0, -47, 0)})
	s.runFor(4)
	nearVec(t, "velocity at rest", s.get(top).Vel, sim.Vec3{}, 1e-6)
	near(t, "height at rest", s.get(top).Pos.Y, -48.5, 0.003)
	hits := s.Stats().Collisions + s.Stats().WallHits
	s.runFor(1)
	near(t, "hits at rest", float64(s.Stats().Collisions+s.Stats().WallHits-hits), 0, 0)
	s.Remove(base)
	s.runFor(3)
	near(t, "height without the base", s.get(top).Pos.Y, -49.5, 1e-6)
}

func TestCircularOrbitKeepsItsEnergy_NoRace(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Boundary, c.Space.G, c.Space.Dt = sim.Open, 2, 2*math.Pi/600 })
	s.add(sim.Body{Mass: 500, Fixed: true, Attracts: true})
	id := s.add(sim.Body{Pos: v(10, 0, 0), Vel: v(0, 0, 10)})
	worst := 0.0
	for range 100 * 600 {
		s.run(1)
		moon := s.get(id)
		worst = max(worst, math.Abs((moon.Vel.Dot(moon.Vel)/2-1000/moon.Pos.Length())/-50-1))
	}
	below(t, "the worst error in energy", worst, 1e-6)
}

func TestSpringForceIsSymplectic(t *testing.T) {
	for _, concurrent := range []bool{false, true} {
		s := newScene(t, nil)
		id := s.add(sim.Body{Pos: v(3, 0, 0), Mass: 2})
		s.SetForces([]sim.Force{{Concurrent: concurrent, Apply: func(batch *sim.Batch) error {
			for i, pos := range batch.Pos {
				batch.Force[i] = batch.Force[i].AddScaled(pos, -2)
			}
			return nil
		}}})
		s.runFor(100)
		body := s.get(id)
		near(t, "position", body.Pos.X, 3*math.Cos(100), 0.005)
		near(t, "amplitude", math.Hypot(body.Pos.X, body.Vel.X), 3, 2e-4)
	}
}

func TestFailingForceChangesNothing(t *testing.T) {
	errBroken := errors.New("broken")
	for _, result := range []error{errBroken, nil} {
		s := newScene(t, func(c *sim.Settings) { c.Threads.Mode = sim.Lockstep })
		s.add(sim.Body{Vel: v(1, 0, 0)})
		s.SetForces([]sim.Force{{Concurrent: true, Apply: func(batch *sim.Batch) error {
			batch.Force[0].X = math.NaN()
			return result
		}}})
		before := s.Hash()
		if err := s.Step(); err == nil || result != nil && !errors.Is(err, result) {
			t.Errorf("Step gave %v", err)
		}
		if s.Hash() != before || s.Frame() != 0 {
			t.Error("the failed step changed the world")
		}
		s.SetForces(nil)
		s.run(1)
	}
}

func TestMaterialsAndCurves(t *testing.T) {
	halve := func(speed float64) (float64, error) { return 1 / speed, nil }
	for name, test := range map[string]struct {
		response sim.Response
		want     float64
	}{
		"number":           {sim.Response{Kind: sim.Bounce, Restitution: 0.2}, 0.8},
		"ignore":           {sim.Response{Kind: sim.Ignore}, 2},
		"serial curve":     {sim.Response{Kind: sim.Bounce, Curve: &sim.Curve{At: halve}}, 0.5},
		"concurrent curve": {sim.Response{Kind: sim.Bounce, Curve: &sim.Curve{At: halve, Concurrent: true}}, 0.5},
	} {
		s := newScene(t, func(c *sim.Settings) {
			c.Threads.Mode, c.Responses.Between = sim.Lockstep, map[sim.MaterialPair]sim.Response{{"rock", "ice"}: test.response}
		})
		ice, rock := s.add(sim.Body{Vel: v(2, 0, 0), Material: "ice"}), s.add(sim.Body{Pos: v(0, 5, 0), Vel: v(2, 0, 0), Material: "rock"})
		s.add(sim.Body{Pos: v(2, 0, 0), Material: "rock"})
		s.add(sim.Body{Pos: v(2, 5, 0), Material: "rock"})
		s.runFor(1)
		near(t, name+": ice after rock", s.get(ice).Vel.X, test.want, 1e-12)
		near(t, name+": rock after rock", s.get(rock).Vel.X, 0, 1e-12)
	}
}

func TestEditsBetweenStepsAreSeenByTheSearch(t *testing.T) {
	for name, edit := range map[string]func(*sim.Body){
		"moved":       func(b *sim.Body) { b.Pos = v(41.2, 0, 0) },
		"moved fixed": func(b *sim.Body) { b.Pos, b.Fixed = v(41.2, 0, 0), true },
		"grown":       func(b *sim.Body) { b.Radius = 5.3 },
	} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Size = cube(200) })
		s.lattice(8, 2, 0)
		target := s.add(sim.Body{Pos: v(46, 0, 0)})
		s.add(sim.Body{Pos: v(40, 0, 0), Vel: v(1, 0, 0)})
		s.run(2)
		if err := s.Edit(target, edit); err != nil {
			t.Fatal(err)
		}
		s.run(15)
		near(t, name+": hits", float64(s.Stats().Collisions), 1, 0)
	}
}

func TestNearAndRaycastAgreeWithBruteForce(t *testing.T) {
	eachRecipe(t, func(t trial, r recipe) {
		s := r.cook(t)
		all := s.bodies()
		for i, from := range all {
			distance := r.unit * float64(1+i%3)
			var want []sim.ID
			for _, body := range all {
				if offset(r.settings.Space, from.Pos, body.Pos).Length() <= distance {
					want = append(want, body.ID)
				}
			}
			if got := s.Near(from.Pos, distance); !slices.Equal(got, want) {
				t.Fatalf("near body %d: got %v, want %v", from.ID, got, want)
			}
		}
	})
	s := newScene(t, nil)
	s.add(sim.Body{})
	s.add(sim.Body{Pos: v(9, 0, 0)})
	first := s.add(sim.Body{Pos: v(5, 0.6, 0), Radius: 1})
	id, distance, _ := s.Raycast(sim.Vec3{}, v(3, 0, 0))
	near(t, fmt.Sprint("the distance to body ", id), distance, 4.2, 1e-12)
	if _, _, behind := s.Raycast(v(-1, 0, 0), v(-1, 0, 0)); id != first || behind {
		t.Errorf("the ray met body %d, and one behind its start: %v", id, behind)
	}
}

func TestBodiesInFreeFallKeepTheirRestitution(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) {
		c.Space.Gravity, c.Space.Boundary, c.Responses.Default.Restitution = earth.Scale(100), sim.Open, 0.99
	})
	// The light body rattles between the heavy ones, far slower than gravity's pull in a step.
	s.add(sim.Body{Pos: v(-1.01, 0, 0), Mass: 1e15})
	s.add(sim.Body{Pos: v(1.01, 0, 0), Mass: 1e15})
	light := s.add(sim.Body{Vel: v(1, 0, 0)})
	s.runFor(1)
	hits := float64(s.Stats().Collisions)
	if hits < 30 {
		t.Errorf("only %g hits", hits)
	}
	near(t, "speed", math.Abs(s.get(light).Vel.X), math.Pow(0.99, hits), 1e-6)
}

func TestStatsAreTheSameHoweverOftenTheyAreRead(t *testing.T) {
	var last [2]sim.Stats
	for i := range last {
		s := newScene(t, func(c *sim.Settings) { c.Space.Size, c.Space.SelfGravity = cube(16), true })
		s.lattice(11, 1.4, 1)
		for range 3 {
			if i == 1 {
				s.Stats()
			}
			s.run(1)
		}
		last[i] = s.Stats()
	}
	if a, b := last[0], last[1]; a.KineticEnergy != b.KineticEnergy || a.Momentum != b.Momentum || a.CenterOfMass != b.CenterOfMass {
		t.Errorf("read once: %+v; read every frame: %+v", a, b)
	}
}

func TestBallsOnAFloorMeetExactlyHoweverSlowly(t *testing.T) {
	for _, restitution := range []float64{0.8, 1} {
		s := newScene(t, func(c *sim.Settings) { c.Space.Gravity, c.Responses.Default.Restitution = earth, restitution })
		s.add(sim.Body{Pos: v(0, -49.5, 0), Vel: v(0.01, 0, 0)})
		struck := s.add(sim.Body{Pos: v(1.005, -49.5, 0)})
		s.runFor(1)
		nearVec(t, "velocity", s.get(struck).Vel, v(0.01*(1+restitution)/2, 0, 0), 1e-9)
	}
}
