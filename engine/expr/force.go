package expr

import (
	"math"
	"slices"

	"rubble/engine/physics/force"
	"rubble/engine/world"
)

// lanes is how many bodies pass through an operation at once: few enough that the columns stay in the nearest cache.
const lanes = 128

type column [lanes]float64

// AddForces adds the three results of a force program to each body's force. A path without results adds nothing.
// If a requirement is not met it returns the first such body's index in the batch, and false. It does not allocate.
func (p *Program) AddForces(batch *force.Batch) (failed int, ok bool) {
	w, _ := workspaces.Get().(*workspace)
	defer workspaces.Put(w)
	path := w.choose(p, batch.Time)
	w.broadcast(path, min(lanes, len(batch.Force)))
	for from := 0; from < len(batch.Force); from += lanes {
		count := min(lanes, len(batch.Force)-from)
		w.run(path, batch, from, count)
		if met := w.passing(path, count); met < count {
			return from + met, false
		}
		if len(path.results) == 0 {
			continue
		}
		forces := batch.Force[from : from+count]
		x, y, z := w.columns[path.results[0]][:len(forces)], w.columns[path.results[1]][:len(forces)], w.columns[path.results[2]][:len(forces)]
		for i := range forces {
			forces[i] = forces[i].Add(world.Vec3{X: x[i], Y: y[i], Z: z[i]})
		}
	}
	return 0, true
}

// broadcast fills the columns that are the same for all bodies.
func (w *workspace) broadcast(path *Path, count int) {
	w.columns = slices.Grow(w.columns[:0], len(path.nodes))[:len(path.nodes)]
	for i := range path.nodes {
		if !path.nodes[i].varies {
			out, number := w.columns[i][:count], w.numbers[i]
			for lane := range out {
				out[lane] = number
			}
		}
	}
}

func (w *workspace) run(path *Path, batch *force.Batch, from, count int) {
	for i := range path.nodes {
		switch n, out := &path.nodes[i], w.columns[i][:count]; {
		case !n.varies:
		case n.op != load:
			n.over(out, w.columns[n.x][:], w.columns[n.y][:])
		case n.input <= PosZ:
			loadAxis(out, batch.Pos[from:], n.input-PosX)
		case n.input <= VelZ:
			loadAxis(out, batch.Vel[from:], n.input-VelX)
		case n.input == Mass:
			copy(out, batch.Mass[from:])
		default:
			copy(out, batch.Radius[from:])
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

// passing counts the lanes before the first that fails a requirement.
func (w *workspace) passing(path *Path, count int) int {
	for _, required := range path.bounds {
		// Without their sign, floats are ordered as their bits are, with NaN last.
		most := math.Float64bits(required.most) << 1
		for lane, x := range w.columns[required.node][:count] {
			if math.Float64bits(x)<<1 > most {
				count = lane
				break
			}
		}
	}
	return count
}
