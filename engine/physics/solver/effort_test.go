package solver

import (
	"testing"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

func TestAStepSpendsLittleOnWhatHasNoSolution(t *testing.T) {
	var solver Solver
	var loads [2]Load
	sweeps := 0 // each asks once whether to stop
	s := &scene.Scene{Bodies: new(world.Bodies), Stop: func() bool { sweeps++; return false }}
	s.Bodies.Add(&world.Body{Radius: 1, Mass: 1})
	// The body must leave two walls that face each other.
	squeeze := Problem{Edges: []Edge{{0, Ground}, {0, Ground}}, Describe: func(index int32, c *Constraint) {
		loads[index] = Load{}
		normal := vec3{X: float64(2*index - 1)}
		*c = Constraint{Meeting: response.Meeting{Normal: normal}, MostClosing: -1, Slow: 1, Load: &loads[index], Given: &Load{}}
	}}
	work := func(calls int) int {
		sweeps = 0
		solver.Begin()
		for range calls {
			solver.Solve(blocks.Alone{}, s, squeeze)
		}
		return sweeps
	}
	first := work(1)
	if many, next := work(2048), work(1); many > 40*first || next != first {
		t.Errorf("one call takes %d sweeps, 2,048 take %d, and one in the next step %d", first, many, next)
	}
}

func TestOnlyACalmPileOfVeryMixedMassesGetsMoreSweeps(t *testing.T) {
	for _, pile := range []struct {
		odd   int // of 1,000 bodies
		mass  float64
		times int
	}{{500, 1, 1}, {500, 64, 1}, {500, 1024, 4}, {500, 1e9, 4}, {1, 1024, 1}, {1, 1.0 / 1024, 1}} {
		s := noStrain
		for i := range 1000 {
			if i < pile.odd {
				s.addBody(pile.mass)
			} else {
				s.addBody(1)
			}
		}
		lively, _ := s.sweeps(10_000, &task{})
		if calm, _ := s.sweeps(10_000, &task{Problem: Problem{Calm: true}}); calm != pile.times*lively {
			t.Errorf("%+v gets %d sweeps if it is lively, and %d if calm", pile, lively, calm)
		}
	}
}
