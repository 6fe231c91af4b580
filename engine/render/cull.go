package render

import (
	"math"
	"slices"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

// candidate is a body that reaches into the view.
type candidate struct {
	// Its centre, in pixels from the bottom left corner, and its least and greatest radius: perspective stretches
	// a ball away from the middle of the screen. A body too near for such figures has an infinite greatest radius.
	x, y, least, most float32
	distance          float32
	depth             float32 // of two bodies that do not overlap, the one in front has less
	paint             [4]uint8
	index             uint32 // in the frame
}

var unbounded = float32(math.Inf(1))

func vector(v [3]float32) world.Vec3 {
	return world.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

func narrowed(v world.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func localCentre(body *frame.Body, view *camera.View) world.Vec3 { return view.Local(vector(body.Pos)) }

// lens is how bodies appear in one picture.
type lens struct {
	view          *camera.View
	width, height float64 // in pixels
	scale         float64 // pixels to a point
	focal         float64 // pixels to a unit at distance 1
	least         float64 // the least radius that a body is drawn with, over its depth
}

func newLens(scene Scene, view *camera.View) lens {
	l := lens{view: view, width: float64(scene.Width), height: float64(scene.Height), scale: max(scene.Scale, 1)}
	l.focal = l.height / (2 * view.HalfHeight)
	l.least = min(scene.Frame.Look.LeastSize/2*l.scale/l.focal, 0.25)
	return l
}

// drawnRadius returns the radius in view space of a ball whose centre is there.
func (l *lens) drawnRadius(radius float64, centre world.Vec3) float64 {
	radius = l.view.Sized(radius, centre)
	if radius < -centre.Z*l.least {
		return -centre.Z * l.least
	}
	return radius
}

// cull appends the bodies that reach into the view, apart from those that glow. It also returns the geometric mean of
// all bodies' distances, which neither a stray body nor a turn of the camera changes much.
func cull(seen []candidate, f *frame.Frame, colors *palette, l *lens) (_ []candidate, typical float32) {
	outer, view := float64(detailOf(f.Look.Shape).outer), l.view
	slantX, slantY := math.Hypot(1, view.HalfWidth), math.Hypot(1, view.HalfHeight)
	var logSum, counted uint64
	for i := range f.Bodies {
		body := &f.Bodies[i]
		p := localCentre(body, view)
		squared, radius := p.Dot(p), l.drawnRadius(float64(body.Radius), p)
		distance := math.Sqrt(squared)
		if !(distance > radius && distance <= math.MaxFloat32) {
			continue // the eye is inside it, or it is beyond what a frame can hold
		}
		// The bits of a positive float rise as its logarithm does.
		logSum += uint64(math.Float32bits(float32(distance)))
		counted++
		reach := radius * outer
		if math.Abs(p.X)+p.Z*view.HalfWidth > reach*slantX || math.Abs(p.Y)+p.Z*view.HalfHeight > reach*slantY || p.Z > reach || body.Glow {
			continue
		}
		s := candidate{
			most: unbounded, distance: float32(distance), depth: float32(math.Sqrt(math.Abs(squared - radius*radius))),
			paint: colors.paintOf(body), index: uint32(i),
		}
		if ahead := -p.Z; ahead > 2*reach {
			scale := l.focal / ahead
			s.x, s.y = float32(l.width/2+p.X*scale), float32(l.height/2+p.Y*scale)
			s.least, s.most = float32(radius*scale), float32(radius*scale*distance/(ahead-reach))
		}
		seen = append(seen, s)
	}
	if counted == 0 {
		return seen, 1
	}
	return seen, max(math.Float32frombits(uint32(logSum/counted)), math.SmallestNonzeroFloat32)
}

// depthOrder sorts bodies by depth in linear time. An entry has the depth in its upper half and an index in its lower.
type depthOrder struct{ entries, spare []uint64 }

func (o *depthOrder) reset() { o.entries = o.entries[:0] }

// add enters a depth, which must not be negative.
func (o *depthOrder) add(depth float32, index int) {
	o.entries = append(o.entries, uint64(math.Float32bits(depth))<<32|uint64(index))
}

// sorted returns the entries, nearest first. Depths within a part in 65,000 keep their order.
func (o *depthOrder) sorted() []uint64 {
	const digitBits, digits = 12, 1 << 12
	o.spare = slices.Grow(o.spare[:0], len(o.entries))[:len(o.entries)]
	for shift := 63 - 2*digitBits; shift < 63; shift += digitBits {
		var next [digits]uint32
		for _, entry := range o.entries {
			next[entry>>shift%digits]++
		}
		start := uint32(0)
		for digit, count := range &next {
			next[digit], start = start, start+count
		}
		for _, entry := range o.entries {
			slot := &next[entry>>shift%digits]
			o.spare[*slot] = entry
			*slot++
		}
		o.entries, o.spare = o.spare, o.entries
	}
	return o.entries
}
