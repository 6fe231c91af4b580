package physics

import "math"

// lanes is the number of float32 values in a vector.
const lanes = 8

// useVectors says whether the filters run as vector kernels. Each gives exactly what its plain twin here gives,
// which is why the products below are rounded by a conversion: Go may not fuse those.
var useVectors = haveVectors

// overlapping writes to out the rows of the runs, but for row itself, whose spheres overlap row's, and returns
// their number. out must have room for all rows of the runs and a vector more.
func (g *grid) overlapping(row int32, runs []run, out []int32) int {
	if useVectors {
		return overlappingVector(&g.x[0], &g.y[0], &g.z[0], &g.radius[0], row, runs, &out[0])
	}
	count, radius := 0, g.radius[row]
	for _, r := range runs {
		x, y, z := g.x[row]+r.shift[0], g.y[row]+r.shift[1], g.z[row]+r.shift[2]
		for other := r.from; other < r.to; other++ {
			out[count] = other
			if within(g.x[other]-x, g.y[other]-y, g.z[other]-z, g.radius[other]+radius) && other != row {
				count++
			}
		}
	}
	return count
}

// within passes NaN, which comes of values too large for float32, on to the exact test.
func within(dx, dy, dz, reach float32) bool {
	return !(float32(dx*dx)+float32(dy*dy)+float32(dz*dz) > reach*reach)
}

// sweep is a sphere around all that a body covers in the rest of the step, as a lens shows it.
// Bodies whose sweeps do not overlap cannot hit.
type sweep struct{ x, y, z, radius float32 }

// lens brings the part of the world where the bodies are into float32's range.
type lens struct {
	period, perPeriod [3]float32 // of a wrapping box, else 0; the kernel reads these two
	origin            vec3
	scale, slack      float64
	wraps             bool
}

func newLens(box *box, origin vec3, unit float64) lens {
	l := lens{origin: origin, scale: 1 / unit, wraps: box.wraps}
	if box.wraps {
		for axis := range l.period {
			size := box.size.At(axis) * l.scale
			l.period[axis], l.perPeriod[axis] = float32(size), float32(1/size)
			l.slack += size
		}
	}
	return l
}

// show returns the sphere in float32, grown by more than any rounding takes away.
func (l *lens) show(s sphere) sweep {
	p, radius := s.center.Sub(l.origin).Scale(l.scale), s.radius*l.scale
	radius += float32Slack * (math.Abs(p.X) + math.Abs(p.Y) + math.Abs(p.Z) + radius + l.slack)
	return sweep{float32(p.X), float32(p.Y), float32(p.Z), float32(radius)}
}

func (l *lens) overlap(a, b *sweep) bool {
	dx, dy, dz := b.x-a.x, b.y-a.y, b.z-a.z
	if l.wraps {
		dx, dy, dz = l.fold(dx, 0), l.fold(dy, 1), l.fold(dz, 2)
	}
	return within(dx, dy, dz, a.radius+b.radius)
}

func (l *lens) fold(d float32, axis int) float32 {
	return d - float32(l.period[axis]*float32(math.RoundToEven(float64(d*l.perPeriod[axis]))))
}

// filterBatch is the most pairs that one call of filter takes.
const filterBatch = 2048

// filter writes to out the indices of the pairs whose sweeps overlap, and returns their number.
func (l *lens) filter(sweeps []sweep, pairs []pair, out *[filterBatch + lanes]int32) int {
	count, done := 0, 0
	if useVectors && len(pairs) >= lanes {
		done = len(pairs) / lanes * lanes
		count = filterVector(&sweeps[0], pairs[:done], &l.period, l.wraps, &out[0])
	}
	for ; done < len(pairs); done++ {
		if p := pairs[done]; l.overlap(&sweeps[p.a], &sweeps[p.b]) {
			out[count] = int32(done)
			count++
		}
	}
	return count
}

// overlapping appends to out those of the others whose sweeps overlap own.
func (l *lens) overlapping(own *sweep, sweeps []sweep, others, out []int32) []int32 {
	for _, other := range others {
		if l.overlap(own, &sweeps[other]) {
			out = append(out, other)
		}
	}
	return out
}
