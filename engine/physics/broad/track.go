package broad

import (
	"math"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
)

// track is a body's swept sphere over the whole step, in float32. It is taken in a frame that falls with gravity, where
// the course is straight. Its radius is grown by more than rounding takes away, so bodies whose tracks do not meet
// cannot hit.
type track struct {
	x, y, z    float32 // in the middle of the step
	cover      float32 // a radius around that which holds the whole course
	dx, dy, dz float32 // from there to the step's end
	radius     float32
}

// lens shifts and scales the part of the world that holds the bodies into float32's range.
type lens struct {
	period, perPeriod [3]float32 // of a wrapping box, else 0; the kernel reads these two
	wraps             bool
	view
}

// view is the part of a lens that makes tracks.
type view struct {
	origin       vec3
	scale, slack float64
	// A body that is farther out, or covers more, is given a track that meets all others.
	farthest, widest float64
}

func newLens(box *geom.Box, origin vec3, unit float64) lens {
	l := lens{wraps: box.Wraps, view: view{origin: origin, scale: 1 / unit, farthest: 1e15, widest: geom.Never}}
	if box.Wraps {
		for axis := range l.period {
			size := min(box.Size.At(axis)*l.scale, 2*l.farthest)
			l.period[axis], l.perPeriod[axis] = float32(size), float32(1/size)
			// Within a quarter of the box, only the nearest images of two tracks can meet.
			l.slack, l.widest = l.slack+size, min(l.widest, size/4)
		}
	}
	return l
}

// show writes the track of a body that is at middle in mid-step, and moves on by half to the end.
// It reports whether the body fits the view.
func (l *view) show(t *track, middle, half vec3, radius float64) bool {
	p, d := middle.Sub(l.origin).Scale(l.scale), half.Scale(l.scale)
	cover := math.Abs(d.X) + math.Abs(d.Y) + math.Abs(d.Z) + float64(radius*l.scale)
	size := math.Abs(p.X) + math.Abs(p.Y) + math.Abs(p.Z) + cover + l.slack
	if size > l.farthest || cover > l.widest {
		*t = track{cover: float32(math.Inf(1)), radius: float32(math.Inf(1))}
		return false
	}
	t.x, t.y, t.z, t.cover = float32(p.X), float32(p.Y), float32(p.Z), float32(cover+float64(float32Slack*size))
	t.dx, t.dy, t.dz, t.radius = float32(d.X), float32(d.Y), float32(d.Z), float32(float64(radius*l.scale)+float64(float32Slack*size))
	return true
}

// Widen makes a body's track cover courses that stray from it by up to margin.
func (x *Index) Widen(row int32, margin float64) {
	l, t := &x.lens, &x.tracks[row]
	margin = float64(margin*l.scale) + float64(float32Slack*(float64(margin*l.scale)+float64(t.cover)))
	if float64(t.cover)+margin > l.widest {
		margin = math.Inf(1)
	}
	t.cover, t.radius = t.cover+float32(margin), t.radius+float32(margin)
}

// Retrack renews the track of a body whose course has changed.
func (x *Index) Retrack(s *scene.Scene, row int32) {
	m, half := &s.Bodies.Motion[row], float64(s.Span/2)
	pos, vel, radius := m.Pos, m.Vel, m.Radius
	if g := s.Box.Gravity; s.Falls(row) {
		pos, vel = pos.AddScaled(g, -m.Clock*m.Clock/2), vel.AddScaled(g, -m.Clock)
	} else if s.Fixed(row) {
		radius += float64(s.Box.Pull * s.Span * s.Span / 2)
	}
	x.lens.show(&x.tracks[row], pos.AddScaled(vel, half-m.Clock), vel.Scale(half), radius)
}

// atRest keeps the closest approach of two tracks with the same velocity from being 0/0.
const atRest = 1e-30

func (l *lens) offset(a, b *track) (x, y, z float32) {
	x, y, z = b.x-a.x, b.y-a.y, b.z-a.z
	if l.wraps {
		return l.fold(x, 0), l.fold(y, 1), l.fold(z, 2)
	}
	return x, y, z
}

// meet reports whether two tracks come within reach of each other at the same time.
func (l *lens) meet(a, b *track) bool {
	x, y, z := l.offset(a, b)
	dx, dy, dz := b.dx-a.dx, b.dy-a.dy, b.dz-a.dz
	past := (float32(x*dx) + float32(y*dy) + float32(z*dz)) / (float32(dx*dx) + float32(dy*dy) + float32(dz*dz) + atRest)
	past = max(-1, min(1, past))
	return within(x-float32(dx*past), y-float32(dy*past), z-float32(dz*past), a.radius+b.radius)
}

func (l *lens) fold(d float32, axis int) float32 {
	return d - float32(l.period[axis]*float32(math.RoundToEven(float64(d*l.perPeriod[axis]))))
}

// filter writes to out the indices of the pairs whose tracks meet, and returns their number.
// out must have room for all pairs and a vector more.
func (l *lens) filter(tracks []track, pairs []pair, out []int32) int {
	count, done := 0, 0
	if useVectors && len(pairs) >= lanes {
		done = len(pairs) / lanes * lanes
		count = filterVector(&tracks[0], pairs[:done], &l.period, l.wraps, &out[0])
	}
	for ; done < len(pairs); done++ {
		if p := pairs[done]; l.meet(&tracks[p.a], &tracks[p.b]) {
			out[count] = int32(done)
			count++
		}
	}
	return count
}

// filterBatch is the most pairs that one call of sift takes.
const filterBatch = 2048

// sift writes to out the pairs whose covers overlap, and returns them. It costs half as much as filter, and
// leaves that about a tenth of the pairs. The pairs may lie in out.
func (l *lens) sift(tracks []track, pairs []pair, indices *[filterBatch + lanes]int32, out *[filterBatch]pair) []pair {
	count, done := 0, 0
	if useVectors && len(pairs) >= lanes {
		done = len(pairs) / lanes * lanes
		count = siftVector(&tracks[0], pairs[:done], &l.period, l.wraps, &indices[0])
		for i, index := range indices[:count] {
			out[i] = pairs[index]
		}
	}
	for _, p := range pairs[done:] {
		a, b := &tracks[p.a], &tracks[p.b]
		if x, y, z := l.offset(a, b); within(x, y, z, a.cover+b.cover) {
			out[count] = p
			count++
		}
	}
	return out[:count]
}
