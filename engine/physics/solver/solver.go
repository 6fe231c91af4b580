// Package solver finds the impulses that keep touching bodies from pressing into each other, and tied ones together.
//
// The constraints fall into islands, which share no free body, and each island is solved by itself. The method is
// projected Gauss-Seidel, with Nesterov's momentum: sweeps alone would need some 10,000 turns to carry a load through
// a hundred bodies. Conjugate gradients stall where a pile has more contacts than it needs. Now and then all impulses
// are rescaled at once. A sweep takes four constraints at a time, in vector instructions where there are any, and a
// large island is cut into tiles for the team.
//
// All order follows from the order of the constraints and the bodies' positions, so the result depends on neither the
// team nor the order of the rows.
package solver

import (
	"iter"
	"slices"
	"sync/atomic"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

type vec3 = world.Vec3

// Ground stands for a side of a constraint that nothing can move: a wall or a fixed body.
const Ground = -1

// Edge is the rows of a constraint's two bodies. One with Ground on both sides is left out.
type Edge [2]int32

// None is an edge that is left out.
var None = Edge{Ground, Ground}

// Load is what a constraint takes from its first body and gives to its second.
type Load struct {
	Normal   float64
	Friction vec3
	Rolling  vec3 // an angular impulse
}

// Take makes the load a multiple of another, or of itself.
func (l *Load) Take(other *Load, times float64) {
	l.Normal, l.Friction, l.Rolling = other.Normal*times, other.Friction.Scale(times), other.Rolling.Scale(times)
}

// Constraint keeps two bodies from closing faster than they may, and resists their sliding and rolling.
type Constraint struct {
	response.Meeting
	MostClosing  float64
	Friction     float64 // the most friction for a unit of normal impulse
	Rolling      float64 // and the most angular impulse
	MostFriction float64 // whatever the normal impulse
	Slow         float64 // the speed beside which errors are judged
	GroundSpin   vec3    // of the side that is Ground, which drags what lies on it
	GroundVel    vec3    // of its surface there, beside the problem's Drift
	Load         *Load   // the first guess, and then the solution
	Given        *Load   // what the bodies have had of it already
}

// Problem is a list of constraints.
type Problem struct {
	Edges []Edge
	// Describe sets every field of the constraint at an index. It is called once for each, from any of the team's threads.
	Describe func(index int32, c *Constraint)
	// Loaded, if set, is told of each that carries a load in the end. It is never called at once for two that share a body.
	Loaded func(index int32)
	Ties   []Tie // solved with them
	Drift  vec3  // the velocity of the ground
	// Passing says that the velocities will be found anew after the move, so that an error leaves only a small overlap.
	// Nothing may have been Given in such a problem.
	Passing bool
	Calm    bool // the world's free bodies are nearly at rest, on average
}

// Solver holds only scratch and caches. The zero value is ready for use.
type Solver struct {
	task    task
	edges   []Edge // of the last call
	joined  []Edge // those of a problem, and then those of its ties
	jobs    [][2]int
	systems []system // one for each job
	shared  []system // one for each island that the team solves together
}

// task is what all islands of one call share. No two of them write the same part.
type task struct {
	Problem
	scene    *scene.Scene
	repeated bool // the edges are those of the last call, so its islands hold
	islands  islands
	order    []int32 // that of the islands, and within each that of its tiles
	places   []int32 // by row: where a system keeps the body, counted from 1; all 0 between calls
	pressed  []bool  // by constraint
	unsolved int     // the step's earlier calls in which gaveUp was set
	gaveUp   atomic.Bool
}

// jobSize is how many constraints of small islands are worth a block.
const jobSize = 256

// Begin starts a step's allowance of work.
func (v *Solver) Begin() { v.task.unsolved = 0 }

// Solve changes the velocities and spins of the bodies, so that they keep to the constraints.
// If the scene is stopped, the solution is a rough one.
func (v *Solver) Solve(team blocks.Team, s *scene.Scene, problem Problem) {
	p, rows := &v.task, len(s.Bodies.Motion)
	if len(problem.Ties) > 0 {
		v.joined = append(v.joined[:0], problem.Edges...)
		for i := range problem.Ties {
			v.joined = append(v.joined, problem.Ties[i].Edge)
		}
		problem.Edges = v.joined
	}
	p.repeated = len(problem.Ties) == len(p.Ties) && slices.Equal(problem.Edges, v.edges)
	p.Problem, p.scene = problem, s
	if !p.repeated {
		p.islands.find(problem.Edges, rows)
		v.edges, p.order = append(v.edges[:0], problem.Edges...), append(p.order[:0], p.islands.order...)
	}
	if p.islands.count() == 0 {
		return
	}
	p.places, p.pressed, v.jobs = blocks.Resized(p.places, rows), blocks.Resized(p.pressed, len(problem.Edges)), v.jobs[:0]
	room, large := 0, 0
	for i := range p.islands.count() {
		size := len(p.islands.members(i))
		if size >= leastTiled {
			v.shared = blocks.Resized(v.shared, large+1)
			v.shared[large].solve(team, p, i)
			room, large = 0, large+1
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
			v.systems[job].solve(blocks.Alone{}, p, i)
		}
	})
	if p.gaveUp.Swap(false) {
		p.unsolved++
	}
}

// Pressed reports whether a constraint that the last Solve took in carries a load.
func (v *Solver) Pressed(index int32) bool { return v.task.pressed[index] }

// Islands returns the islands of the last Solve, each as the indices of its constraints and of its ties. Those of the ties
// count on from the last edge.
func (v *Solver) Islands() iter.Seq2[[]int32, []int32] {
	return func(yield func(constraints, ties []int32) bool) {
		for i := range v.task.islands.count() {
			members := v.task.islands.members(i)
			firstTie, _ := slices.BinarySearch(members, int32(len(v.task.Edges)-len(v.task.Ties)))
			if !yield(members[:firstTie], members[firstTie:]) {
				return
			}
		}
	}
}

// Order returns the indices of the last Solve's edges in the order in which it read them, and then those left out.
// Edges that come in this order are solved faster.
func (v *Solver) Order() []int32 {
	if len(v.task.Ties) == 0 {
		return v.task.order
	}
	return slices.DeleteFunc(slices.Clone(v.task.order), func(index int32) bool { return v.task.tie(index) != nil })
}
