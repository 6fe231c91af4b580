package expr

import (
	"math"
	"sync"
	"testing"

	"rubble/engine/physics"
	"rubble/engine/world"
)

func newBatch(count int, time float64) *physics.Batch {
	batch := &physics.Batch{Time: time, Force: make([]world.Vec3, count)}
	for i := range count {
		x := float64(i)
		batch.Pos, batch.Vel = append(batch.Pos, world.Vec3{X: x, Y: -x, Z: 2 * x}), append(batch.Vel, world.Vec3{X: 1, Y: x / 2, Z: 3 * x})
		batch.Mass, batch.Radius = append(batch.Mass, x+1), append(batch.Radius, x/4)
	}
	return batch
}

// switched is (pos.y * k, vel.z + radius, time / mass) before time 1, and no force from then on.
func switched(k float64) *Program {
	var early, late Builder
	early.Assume(early.Apply(Less, early.Input(Time), Constant(1)), true)
	early.Apply(Sqrt, early.Input(PosX), Value{}) // nothing needs it
	first, _ := early.Path(
		early.Apply(Mul, early.Input(PosY), Constant(k)), early.Apply(Add, early.Input(VelZ), early.Input(Radius)),
		early.Apply(Div, early.Input(Time), early.Input(Mass)),
	)
	second, _ := late.Path()
	return NewProgram(first, second)
}

func TestForcesAreAddedByManyWorkersAtOnce(t *testing.T) {
	program := switched(3)
	var workers sync.WaitGroup
	for _, count := range []int{0, 1, lanes - 1, lanes, lanes + 1, 1000} {
		workers.Go(func() {
			batch := newBatch(count, 0)
			for _, batch.Time = range []float64{0.5, 1, 0.5} {
				program.AddForces(batch)
			}
			for i, got := range batch.Force {
				if x := float64(i); got != (world.Vec3{X: -6 * x, Y: 6.5 * x, Z: 1 / (x + 1)}) {
					t.Errorf("body %d of %d has the force %v", i, count, got)
				}
			}
		})
	}
	workers.Wait()
}

func TestTheFirstBodyToFailIsNamed(t *testing.T) {
	var b Builder
	b.Require(b.Input(PosY), 700)
	b.Require(b.Apply(Sqrt, b.Apply(Sub, Constant(690), b.Input(PosX)), Value{}), math.Inf(1))
	path, _ := b.Path()
	if failed, ok := NewProgram(path).AddForces(newBatch(1000, 0)); ok || failed != 691 {
		t.Errorf("got %d, %v; want 691, false", failed, ok)
	}
}

func TestProgramsDifferByTheBitsOfAConstant(t *testing.T) {
	if !switched(math.NaN()).Equal(switched(math.NaN())) || switched(0).Equal(switched(math.Copysign(0, -1))) || switched(0).Equal(nil) {
		t.Error("Equal is wrong")
	}
}

func TestABatchAllocatesNothing(t *testing.T) {
	program, batch := switched(3), newBatch(1024, 0)
	least := math.Inf(1)
	for range 50 { // under the race detector a pool drops workspaces at random
		least = min(least, testing.AllocsPerRun(1, func() { program.AddForces(batch) }))
	}
	if least != 0 {
		t.Errorf("%v allocations a batch", least)
	}
}

func BenchmarkDrag(b *testing.B) {
	var drag Builder
	var force []Value
	for _, axis := range []Input{VelX, VelY, VelZ} {
		force = append(force, drag.Apply(Mul, Constant(-0.1), drag.Input(axis)))
		drag.Require(force[len(force)-1], world.Largest)
	}
	path, _ := drag.Path(force...)
	program, batch := NewProgram(path), newBatch(1024, 0)
	for b.Loop() {
		program.AddForces(batch)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(batch.Force)), "ns/body")
}
