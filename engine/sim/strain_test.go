package sim_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"rubble/engine/sim"
)

func open(c *sim.Settings) { c.Space.Boundary = sim.Open }

// forceOf makes a force of a function of one body.
func forceOf(concurrent bool, of func(pos, vel sim.Vec3, mass float64) sim.Vec3) sim.Force {
	return sim.Force{Concurrent: concurrent, Apply: func(b *sim.Batch) error {
		for i := range b.Force {
			b.Force[i] = b.Force[i].Add(of(b.Pos[i], b.Vel[i], b.Mass[i]))
		}
		return nil
	}}
}

func spring(stiffness float64) sim.Force {
	return forceOf(true, func(pos, _ sim.Vec3, _ float64) sim.Vec3 { return pos.Scale(-stiffness) })
}

func drag(linear, quadratic float64, wind sim.Vec3) sim.Force {
	return forceOf(true, func(_, vel sim.Vec3, mass float64) sim.Vec3 {
		flow := wind.Sub(vel)
		return flow.Scale(mass * (linear + quadratic*flow.Length()))
	})
}

func (s scene) orbitalEnergy(id sim.ID, pull float64) float64 {
	body := s.get(id)
	return body.Vel.Dot(body.Vel)/2 - pull/body.Pos.Length()
}

func (s scene) wantNotices(count int) {
	s.t.Helper()
	notices := s.Notices()
	if len(notices) != count || count > 0 && !strings.Contains(notices[0], "lower dt") {
		s.t.Errorf("the notices are %q, want %d about dt", notices, count)
	}
}

func TestCometsKeepTheirEnergy_NoRace(t *testing.T) {
	for _, e := range []float64{0.8, 0.967, 0.999} {
		s := newScene(t, open)
		s.add(sim.Body{Radius: 1e-6, Fixed: true, Attracts: true})
		comet := s.add(sim.Body{Pos: v(1+e, 0, 0), Vel: v(0, 0, math.Sqrt((1-e)/(1+e))), Radius: 1e-6})
		s.runFor(20 * math.Pi)
		near(t, fmt.Sprint("energy at eccentricity ", e), s.orbitalEnergy(comet, 1), -0.5, 0.02)
		s.wantNotices(0)
	}
}

// The whole pass takes a thousandth of a step, and lies far from the middle of any.
func TestAFastPassIsDeflectedAsRutherfordSays(t *testing.T) {
	const speed, miss = 100, 2e-4
	s := newScene(t, open)
	s.add(sim.Body{Radius: 1e-6, Fixed: true, Attracts: true})
	id := s.add(sim.Body{Pos: v(-5.1, miss, 0), Vel: v(speed, 0, 0), Radius: 1e-6})
	s.run(8)
	vel := s.get(id).Vel
	near(t, "angle", math.Atan2(-vel.Y, vel.X), 2*math.Atan(1/(miss*speed*speed)), 0.005)
}

func TestABallBouncesOnAPlanetToTheSameHeight_NoRace(t *testing.T) {
	for _, planet := range []struct{ mass, radius float64 }{{10, 1}, {100, 1}, {1000, 10}, {3000, 0.5}} {
		s := newScene(t, open)
		s.add(sim.Body{Radius: planet.radius, Mass: planet.mass, Fixed: true, Attracts: true})
		ball := s.add(sim.Body{Pos: v(planet.radius+3, 0, 0), Radius: 0.1})
		start := s.orbitalEnergy(ball, planet.mass)
		s.runUntil(10, 100_000, func() bool { return s.Stats().Collisions >= 30 })
		fall := start + planet.mass/(planet.radius+0.1)
		near(t, fmt.Sprint("energy on ", planet), s.orbitalEnergy(ball, planet.mass), start, 0.02*min(fall, -start))
	}
}

func TestAStepIsCutOnlyWhereNeededAndAtABoundedCost(t *testing.T) {
	for _, test := range []struct {
		stiffness             float64
		fewest, most, notices int
	}{{100, 1, 1, 0}, {1e5, 20, 200, 0}, {1e10, 20, 4097, 1}} {
		s, times := newScene(t, open), map[float64]bool{}
		s.SetForces([]sim.Force{spring(test.stiffness), {Apply: func(b *sim.Batch) error { times[b.Time] = true; return nil }}})
		id := s.add(sim.Body{Vel: v(1, 0, 0)})
		s.run(3)
		if parts := len(times) / 3; parts < test.fewest || parts > test.most {
			t.Errorf("stiffness %g: a step has %d parts", test.stiffness, parts)
		}
		s.wantNotices(test.notices)
		if b := s.get(id); test.notices == 0 {
			near(t, "twice the energy", b.Vel.Dot(b.Vel)+test.stiffness*b.Pos.Dot(b.Pos), 1, 0.01)
		}
	}
}

func TestAsyncModeTellsOfAStiffForce(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Threads.Mode = sim.Async })
	stiff := spring(1e4)
	stiff.Concurrent = false
	s.SetForces([]sim.Force{stiff})
	s.add(sim.Body{Vel: v(1, 0, 0)})
	s.run(2)
	s.wantNotices(1)
}

func TestDragNeverSpeedsABodyUpOrTurnsItRound(t *testing.T) {
	for _, dt := range []float64{1e-3, 1.0 / 60, 10} {
		for _, strength := range [][2]float64{{3, 0}, {150, 0}, {1e12, 0}, {0, 50}, {0, 1e9}, {70, 70}} {
			for _, wind := range []float64{0, 9.9} {
				s := newScene(t, func(c *sim.Settings) { c.Space.Boundary, c.Space.Dt = sim.Open, dt })
				s.SetForces([]sim.Force{drag(strength[0], strength[1], v(wind, 0, 0))})
				id, before := s.add(sim.Body{Vel: v(10, 0, 0), Mass: 1e-4}), 10.0
				for step := range 20 {
					s.run(1)
					now := s.get(id).Vel.X
					if now > before*(1+1e-15) || now < wind*(1-1e-15) || step == 0 && now == before {
						t.Fatalf("dt %g, drag %v, wind %g: step %d takes the speed from %g to %g", dt, strength, wind, step, before, now)
					}
					before = now
				}
				s.wantNotices(0)
			}
		}
	}
}

func TestStrongDragGivesTheRightPathAndSettlingSpeed(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Gravity = earth })
	s.SetForces([]sim.Force{forceOf(true, func(_, vel sim.Vec3, _ float64) sim.Vec3 { return vel.Scale(-0.1) })})
	heavy, fine := s.add(sim.Body{Pos: v(0, 0, 5)}), s.add(sim.Body{Vel: v(10, 0, 0), Mass: 1e-4, Radius: 0.01})
	s.run(30)
	near(t, "stopping distance", s.get(fine).Pos.X, 0.01, 2e-4)
	nearVec(t, "settling speed", s.get(fine).Vel, earth.Scale(1e-3), 1e-9)
	nearVec(t, "the heavy body's speed", s.get(heavy).Vel, earth.Scale(10*(1-math.Exp(-0.05))), 0.01)
	s.wantNotices(0)
}

func TestDragAlongOneAxisLeavesTheOthersAlone(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Gravity = earth })
	s.SetForces([]sim.Force{forceOf(true, func(_, vel sim.Vec3, _ float64) sim.Vec3 { return v(-1000*vel.X, 0, 0) })})
	id := s.add(sim.Body{Vel: v(10, 0, 2)})
	s.runFor(1)
	nearVec(t, "velocity", s.get(id).Vel, v(0, earth.Y, 2), 1e-9)
}

func TestDryFrictionDoesNotHoldAFallingBody(t *testing.T) {
	s := newScene(t, func(c *sim.Settings) { c.Space.Gravity = earth })
	s.SetForces([]sim.Force{forceOf(true, func(_, vel sim.Vec3, _ float64) sim.Vec3 { return vel.Normalize().Scale(-1) })})
	id := s.add(sim.Body{})
	s.runFor(1)
	near(t, "speed", s.get(id).Vel.Y, earth.Y+1, 0.05)
}

func TestACutStepThatIsStoppedOrFailsChangesNothing(t *testing.T) {
	var flag atomic.Bool
	broken := errors.New("broken")
	for wanted, late := range map[error]func() error{
		broken:         func() error { return broken },
		sim.ErrStopped: func() error { flag.Store(true); return nil },
	} {
		s := newScene(t, nil)
		s.lattice(3, 1.2, 5)
		s.SetForces([]sim.Force{spring(1e4), {Concurrent: true, Apply: func(b *sim.Batch) error {
			if b.Time > 0.01 {
				return late()
			}
			return nil
		}}})
		if errors.Is(wanted, sim.ErrStopped) {
			s.StopWhen(&flag)
		}
		before := s.Hash()
		if err := s.Step(); !errors.Is(err, wanted) || s.Hash() != before || s.Stats().Collisions > 0 {
			t.Errorf("Step gave %v, want %v and the world as it was", err, wanted)
		}
	}
}
