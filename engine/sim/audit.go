package sim

import (
	"slices"

	"rubble/engine/physics"
	"rubble/engine/world"
)

// audit counts missed hits. After each frame it runs an exact search over the paths that the bodies really took.
// A pair that ran into each other there is missed if it comes apart again without the workers having answered it.
type audit struct {
	before  map[ID]Vec3 // where each body was after the last frame
	paths   world.Bodies
	stepper *physics.Stepper
	entered map[[2]ID]uint64 // the count of collision passes when the pair was last seen touching
}

func newAudit() *audit {
	a := &audit{before: map[ID]Vec3{}, entered: map[[2]ID]uint64{}}
	a.stepper = physics.NewStepper(&a.paths)
	return a
}

// countMissed returns how many hits the last step missed. It needs all hits of the step, and leaves those that the caller
// asked for.
func (a *audit) countMissed(run *run, setup *setup, passes uint64) (missed uint64) {
	for _, hit := range run.last.Hits {
		// A body that bounced did not go straight.
		delete(a.before, hit.A)
		delete(a.before, hit.B)
		delete(a.entered, [2]ID{min(hit.A, hit.B), max(hit.A, hit.B)})
	}
	run.last.Hits = slices.DeleteFunc(run.last.Hits, func(hit Hit) bool {
		return hit.B == 0 && !setup.keepWallHits || hit.B != 0 && !setup.keepHits
	})
	for _, pair := range a.crossings(&run.bodies, setup.plan()) {
		a.entered[pair] = passes
	}
	for pair, seen := range a.entered {
		slotA, aliveA := run.bodies.Find(pair[0])
		slotB, aliveB := run.bodies.Find(pair[1])
		switch {
		case !aliveA || !aliveB:
			delete(a.entered, pair)
		case touch(setup.Space, run.bodies.Get(slotA), run.bodies.Get(slotB)):
			a.entered[pair] = passes
		case setup.Threads.Mode != Async || passes >= seen+2: // in async mode, a pass that saw it may answer later
			delete(a.entered, pair)
			missed++
		}
	}
	return missed
}

func touch(space Space, a, b Body) bool {
	return physics.Offset(space, a.Pos, b.Pos).Length() <= a.Radius+b.Radius
}

// crossings returns the pairs that began to overlap since the last frame, and notes where the bodies are now.
func (a *audit) crossings(bodies *world.Bodies, plan physics.Plan) (pairs [][2]ID) {
	// Rounding lets bodies that only touch seem to overlap.
	const core = 1 - 1e-6
	a.paths.BeginCopy()
	now := make(map[ID]Vec3, bodies.Len())
	for slot, row := range bodies.Row {
		if row < 0 {
			continue
		}
		id, m, trait := bodies.ID[slot], &bodies.Motion[row], bodies.Trait[row]
		trait.Flags &= world.Fixed
		if from, known := a.before[id]; known {
			a.paths.AppendCopy(id, world.Motion{Pos: from, Vel: physics.Offset(plan.Space, from, m.Pos), Radius: core * m.Radius}, trait, Vec3{})
		}
		now[id] = m.Pos
	}
	a.before, plan.Span, plan.Collisions = now, 1, Collisions{Search: Grid, Rule: Swept}
	a.stepper.Begin(&plan)
	for _, slots := range a.stepper.FindTouching(physics.Alone{}) {
		if first, second := physics.Load(&a.paths, slots[0]), physics.Load(&a.paths, slots[1]); a.stepper.RunInto(&first, &second) {
			pairs = append(pairs, [2]ID{a.paths.ID[slots[0]], a.paths.ID[slots[1]]})
		}
	}
	return pairs
}
