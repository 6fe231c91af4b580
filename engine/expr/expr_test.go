package expr

import (
	"math"
	"math/rand/v2"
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
	var b Builder
	b.Apply(Sqrt, b.Input(PosX), Value{}) // nothing needs it
	early := func(v Value) Value { return b.Choose(b.Apply(Less, b.Input(Time), one), v, Value{}) }
	return b.Program(one,
		early(b.Apply(Mul, b.Input(PosY), Constant(k))), early(b.Apply(Add, b.Input(VelZ), b.Input(Radius))),
		early(b.Apply(Div, b.Input(Time), b.Input(Mass))),
	)
}

func TestEveryKernelGivesTheBitsOfItsTwin(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), 1, -1, 0.1, -7.5, 1e-320, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	var x, y, z, got, wanted column
	count := len(special) * len(special)
	for i := range count {
		x[i], y[i], z[i] = special[i/len(special)], special[i%len(special)], float64(i)
	}
	for op := Add; op <= PlainZero; op++ {
		n := node{op: op}
		n.over(count, &got, &x, &y, &z)
		n.overPlain(count, &wanted, &x, &y, &z)
		for i := range count {
			if math.Float64bits(got[i]) != math.Float64bits(wanted[i]) && !(math.IsNaN(got[i]) && math.IsNaN(wanted[i])) {
				t.Errorf("operation %d of %v and %v gives %v, want %v", op, x[i], y[i], got[i], wanted[i])
			}
		}
	}
}

func TestAWholePowerIsThatOfTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		x, y := random.NormFloat64()*math.Pow(10, 44*random.Float64()-22), float64(random.IntN(41)-20)
		if got, wanted := power(x, y), math.Pow(x, y); got != wanted {
			t.Fatalf("%v ^ %v is %v, want %v", x, y, got, wanted)
		}
	}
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
	root := b.Apply(Sqrt, b.Apply(Sub, Constant(690), b.Input(PosX)), Value{})
	if failed, ok := b.Program(b.Both(b.Within(b.Input(PosY), 700), b.Within(root, math.Inf(1)))).AddForces(newBatch(1000, 0)); ok || failed != 691 {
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
	sound := one
	for _, axis := range []Input{VelX, VelY, VelZ} {
		force = append(force, drag.Apply(Mul, Constant(-0.1), drag.Input(axis)))
		sound = drag.Both(sound, drag.Within(force[len(force)-1], world.Largest))
	}
	program, batch := drag.Program(sound, force...), newBatch(1024, 0)
	for b.Loop() {
		program.AddForces(batch)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(batch.Force)), "ns/body")
}
