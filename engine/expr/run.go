package expr

import (
	"math"

	"rubble/engine/physics/force"
	"rubble/engine/physics/near"
	"rubble/engine/physics/pair"
	"rubble/engine/world"
)

// At returns the one result of a restitution program, or false if it fails.
func (p *Program) At(speed float64) (float64, bool) {
	w := p.open(nil, 0, 1)
	defer w.close()
	passed := w.pass(1, func(_ Input, out []float64) { out[0] = speed })
	return w.result(0, 1)[0], passed == 1
}

// AddForces adds the three results of a force program to each body's force. A program without results adds nothing.
// If it fails it returns the first such body's index in the batch, and false. It does not allocate.
func (p *Program) AddForces(batch *force.Batch) (failed int, ok bool) {
	if len(batch.Force) == 0 {
		return 0, true
	}
	w := p.open(force.ViewOf(batch), batch.Time, min(lanes, len(batch.Force)))
	defer w.close()
	for from := 0; from < len(batch.Force); from += lanes {
		forces := batch.Force[from:min(from+lanes, len(batch.Force))]
		count := len(forces)
		if passed := w.pass(count, func(input Input, out []float64) { loadBatch(out, batch, from, input) }); passed < count {
			return from + passed, false
		}
		if len(p.results) == 0 {
			continue
		}
		x, y, z := w.result(0, count), w.result(1, count), w.result(2, count)
		for i := range forces {
			forces[i] = forces[i].Add(world.Vec3{X: x[i], Y: y[i], Z: z[i]})
		}
	}
	return 0, true
}

func loadBatch(out []float64, batch *force.Batch, from int, input Input) {
	switch {
	case input <= PosZ:
		loadAxis(out, batch.Pos[from:], input-PosX)
	case input <= VelZ:
		loadAxis(out, batch.Vel[from:], input-VelX)
	case input == Mass:
		copy(out, batch.Mass[from:])
	case input == Radius:
		copy(out, batch.Radius[from:])
	default:
		for i := range out {
			out[i] = float64(force.SlotOf(batch, from+i))
		}
	}
}

func loadAxis(out []float64, vectors []world.Vec3, axis Input) {
	vectors = vectors[:len(out)]
	switch axis {
	case 0:
		for i := range out {
			out[i] = vectors[i].X
		}
	case 1:
		for i := range out {
			out[i] = vectors[i].Y
		}
	default:
		for i := range out {
			out[i] = vectors[i].Z
		}
	}
}

func loadSlots(out []float64, slots []int32) {
	for i, slot := range slots[:len(out)] {
		out[i] = float64(slot)
	}
}

// OnPairs sets the batch's results to the one result of a potential's program, or to NaN where it fails.
func (p *Program) OnPairs(batch *pair.Batch) error {
	if len(batch.Square) == 0 {
		return nil
	}
	result := p.results[0]
	w := p.open(batch.View, 0, min(pairLanes, len(batch.Square)))
	defer w.close()
	for from := 0; from < len(batch.Square); from += pairLanes {
		count := min(pairLanes, len(batch.Square)-from)
		// The batch's own memory serves as the columns of the argument and the result.
		for _, index := range p.given {
			if Input(p.nodes[index].detail) == Argument {
				w.columns[index] = (*column)(batch.Square[from : from+pairLanes])
			}
		}
		isInPlace := p.nodes[result].varies && p.nodes[result].op != load
		if isInPlace {
			w.columns[result] = (*column)(batch.Result[from : from+pairLanes])
		}
		passed := w.pass(count, func(input Input, out []float64) {
			switch input {
			case Self:
				loadSlots(out, batch.A[from:])
			case Other:
				loadSlots(out, batch.B[from:])
			default: // it is there already
			}
		})
		if !isInPlace {
			copy(batch.Result[from:], w.result(0, count))
		}
		for lane := passed; lane < count; lane++ {
			if w.columns[p.sound][lane] == 0 {
				batch.Result[from+lane] = math.NaN()
			}
		}
	}
	return nil
}

// Results returns how many results the program has.
func (p *Program) Results() int { return len(p.results) }

// OnBodies runs the program for the bodies in some slots, and reports whether it failed for none. It sets out to the
// results of the first body, then those of the second, and so on.
func (p *Program) OnBodies(view *near.View, slots []int32, out []float64) bool {
	w, width := p.open(view, 0, min(lanes, len(slots))), len(p.results)
	defer w.close()
	for from := 0; from < len(slots); from += lanes {
		count := min(lanes, len(slots)-from)
		if w.pass(count, func(_ Input, out []float64) { loadSlots(out, slots[from:]) }) < count {
			return false
		}
		for i := range p.results {
			for lane, x := range w.result(i, count) {
				out[(from+lane)*width+i] = x
			}
		}
	}
	return true
}
