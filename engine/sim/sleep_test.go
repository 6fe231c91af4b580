package sim_test

import (
	"math"
	"slices"
	"testing"

	"rubble/engine/sim"
)

func (s scene) moving() int {
	return len(slices.DeleteFunc(s.bodies(), func(b sim.Body) bool { return b.Vel == sim.Vec3{} }))
}

func TestGrainsThatRollInItsGapsDoNotKeepAPileAwake_NoRace(t *testing.T) {
	const count, mostLoose = 1000, 5 // those that roll on the floor and touch no other
	s := pour(t, count, 4, sim.Response{Restitution: 0.2, Friction: 0.5})
	s.runFor(20)
	if moving := s.moving(); moving > mostLoose {
		t.Errorf("%d of %d grains are awake", moving, count)
	}
}

const perchedMass = 1.25 // of no other body

// perched returns a large pile with a ball on top of its middle grain, at an angle from the vertical.
func perched(t *testing.T, tilt float64) (scene, sim.ID) {
	s := stacked(t, 16, 2, sim.Response{Restitution: 0.1, Friction: 0.5})
	middle := s.get(s.Near(v(0, -3.8, 0), 0.1)[0]).Pos
	return s, s.add(sim.Body{Pos: middle.Add(v(math.Sin(tilt), math.Cos(tilt), 0)), Mass: perchedMass})
}

func (s scene) mustRollOff(ball sim.ID) {
	s.t.Helper()
	height := s.get(ball).Pos.Y
	s.runFor(3)
	if fall := height - s.get(ball).Pos.Y; fall < 0.1 {
		s.t.Errorf("the ball has come down by only %v", fall)
	}
}

func TestABallRollsOffALargePileFromATiltOfAHundredth_NoRace(t *testing.T) {
	s, ball := perched(t, 0.01)
	s.mustRollOff(ball)
}

func TestAForceThatComesJustBeforeAPileSleepsMovesABallOnIt_NoRace(t *testing.T) {
	s, _ := perched(t, 0)
	s.runUntilAsleep(120)
	near(t, "the speed without the force", s.fastest(), 0, 0)
	twentieth := forceOf(true, func(_, _ sim.Vec3, mass float64) (force sim.Vec3) {
		if mass == perchedMass {
			force.X = mass * 9.81 / 20
		}
		return force
	})
	// With a speed, the ball is just turning round when the pile would sleep.
	for before, speed := range map[int]float64{1: 0, 5: 0, 2: -0.012} {
		pushed, ball := perched(t, 0)
		pushed.run(int(s.Frame()) - before)
		pushed.edit(ball, func(b *sim.Body) { b.Vel.X, b.Spin.Z = speed, -2*speed })
		pushed.SetForces([]sim.Force{twentieth})
		pushed.mustRollOff(ball)
	}
}

// paddock is one heap whose lowest rim is fixed but for one grain, on a wide floor.
func paddock(t *testing.T, side int) scene {
	s := stacked(t, side, 2, sim.Response{Restitution: 0.1, Friction: 0.5})
	s.configure(func(c *sim.Settings) { c.Space.Size = v(60, 10, 60) })
	rim := float64(side-1) / 2
	for _, body := range s.bodies() {
		if max(math.Abs(body.Pos.X), math.Abs(body.Pos.Z)) == rim && body.Pos != v(rim, -4.5, 0.5) {
			s.edit(body.ID, func(b *sim.Body) { b.Fixed = true })
		}
	}
	return s
}

func TestAHeavyBallThatGrazesAPileRollsOn_NoRace(t *testing.T) {
	s := paddock(t, 12)
	s.runUntilAsleep(200)
	vel := v(-0.001, 0, 0.01)
	ball := s.add(sim.Body{Pos: v(6.50001, -4.5, 0.5), Vel: vel, Spin: v(2*vel.Z, 0, -2*vel.X), Mass: 1000})
	s.runFor(5)
	near(t, "the ball's speed", s.get(ball).Vel.Length(), 0.01, 0.002)
}

// What is known of the later piles' contacts must follow them, when those of the first leave the list.
func TestPilesGoOnAsRestoredOnesDoWhenAnotherFallsAsleep(t *testing.T) {
	s, restored := paddock(t, 6), newScene(t, nil)
	s.run(15)
	for _, body := range s.bodies() {
		for _, shift := range []float64{10, 20} {
			s.add(sim.Body{Pos: body.Pos.Add(v(shift, 0, 0)), Mass: 3, Fixed: body.Fixed})
		}
	}
	for step := range 50 {
		if err := restored.Restore(s.Save(), s.Settings()); err != nil {
			t.Fatal(err)
		}
		s.run(1)
		restored.run(1)
		if s.Hash() != restored.Hash() {
			t.Fatalf("they differ after %d steps", step+1)
		}
	}
}
