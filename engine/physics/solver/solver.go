// Package solver finds the impulses that keep touching bodies from pressing into each other.
//
// The constraints fall into islands, which share no free body, and each island is solved by itself. The method is
// projected Gauss-Seidel, with Nesterov's momentum: sweeps alone would need some 10,000 turns to carry a load through
// a hundred bodies. Conjugate gradients stall where a pile has more contacts than it needs. A sweep takes four
// constraints at a time, in vector instructions where there are any, and a large island is cut into tiles for the team.
//
// All order follows from the order of the constraints and the bodies' positions, so the result depends on neither the
// team nor the order of the rows.
package solver

import (
	"iter"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Wall stands for the second body of a constraint against a wall.
const Wall = -1

// Load is what a constraint takes from its first body and gives to its second.
type Load struct {
	Normal   float64
	Friction vec3
	Rolling  vec3 // an angular impulse
}

// Scale returns the load times a factor.
func (l *Load) Scale(by float64) Load {
	return Load{l.Normal * by, l.Friction.Scale(by), l.Rolling.Scale(by)}
}

// Constraint keeps two bodies from closing faster than they may, and resists their sliding and rolling.
type Constraint struct {
	A, B int32 // rows, of which one at least is free; B may be Wall
	response.Meeting
	MostClosing  float64
	Friction     float64 // the most friction for a unit of normal impulse
	Rolling      float64 // and the most angular impulse
	MostFriction float64 // whatever the normal impulse
	Slow         float64 // the speed beside which errors are judged
	Load         *Load   // the first guess, and then the solution
	Given        *Load   // what the bodies have had of it already
}

// Solver holds only scratch. The zero value is ready for use.
type Solver struct {
	islands islands
	places  []int32 // by row: where a system keeps the body, counted from 1; all 0 between calls
	jobs    [][2]int
	systems []system // one for each job
	shared  system   // for the islands that the team solves together
}

// jobSize is how many constraints of small islands are worth a block.
const jobSize = 256

// Solve changes the velocities and spins of the bodies, so that they keep to the constraints.
// Walls and fixed bodies are taken to move at drift. If the scene is stopped, the solution is a rough one.
func (v *Solver) Solve(team blocks.Team, s *scene.Scene, constraints []Constraint, drift vec3) {
	if len(constraints) == 0 {
		v.islands.sort(nil, 0)
		return
	}
	v.islands.find(s, constraints)
	v.places = blocks.Resized(v.places, len(s.Bodies.Motion))
	p := &problem{scene: s, constraints: constraints, places: v.places, drift: drift}
	v.jobs = v.jobs[:0]
	room := 0
	for i := range v.islands.count() {
		size := len(v.islands.members(i))
		if size >= leastTiled {
			v.shared.solve(team, p, v.islands.members(i))
			room = 0
			continue
		}
		if room <= 0 {
			v.jobs, room = append(v.jobs, [2]int{i, i}), jobSize
		}
		v.jobs[len(v.jobs)-1][1], room = i+1, room-size
	}
	v.systems = blocks.Resized(v.systems, len(v.jobs))
	team.Run(len(v.jobs), func(job int) {
		for i := v.jobs[job][0]; i < v.jobs[job][1]; i++ {
			v.systems[job].solve(blocks.Alone{}, p, v.islands.members(i))
		}
	})
}

// Islands returns the islands of the last call of Solve, each as the rising indices of its constraints.
func (v *Solver) Islands() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for i := 0; i < v.islands.count() && yield(v.islands.members(i)); i++ {
		}
	}
}

// problem is what all islands of one call share. No two of them write the same part.
type problem struct {
	scene       *scene.Scene
	constraints []Constraint
	places      []int32
	drift       vec3
}

// free reports whether a side of a constraint can be moved.
func free(s *scene.Scene, row int32) bool { return row != Wall && !s.Fixed(row) }
