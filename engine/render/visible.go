package render

import (
	"math"

	"rubble/engine/frame"
	"rubble/engine/world"
)

// instance is a visible body as the shaders get it. It holds only ratios, so that float32 suits any unit of length.
type instance struct {
	direction [3]float32 // from the eye, in view space
	size      float32    // radius over distance
	turn      [4]float32
	distance  float32 // over that of a typical body
	paint     [4]uint8
}

// visibility is the visibility test. It keeps its memory from one picture to the next.
type visibility struct {
	levels [mostLevels][]instance // each nearest first
	inView []instance
	order  depthOrder
	hidden coverage
}

// test finds the bodies that show in a picture, and their levels of detail.
func (v *visibility) test(f *frame.Frame, view *frame.View, width, height int) {
	figure := figureOf(f.Look.Shape)
	typical := v.cull(f, view, figure.outer)
	for i := range v.levels {
		v.levels[i] = v.levels[i][:0]
	}
	v.hidden.reset(width, height)
	focal := float64(height) / (2 * view.HalfHeight)
	for _, entry := range v.order.sorted() {
		body := v.inView[uint32(entry)]
		cosine, size := -float64(body.direction[2]), float64(body.size)
		level := len(figure.levels) - 1
		if reach := size * figure.outer; cosine > 2*reach {
			// Perspective stretches a ball, by 1/cosine, away from the middle of the screen.
			scale := focal / cosine
			x, y := float64(width)/2+float64(body.direction[0])*scale, float64(height)/2+float64(body.direction[1])*scale
			if v.hidden.covers(x, y, reach*scale/(cosine-2*reach)+1) {
				continue
			}
			v.hidden.add(x, y, size*figure.inner*scale-0.5)
			level = figure.levelFor(size * scale / cosine)
		}
		body.distance = min(max(body.distance/typical, 1e-30), 1e30)
		v.levels[level] = append(v.levels[level], body)
	}
}

// cull collects the bodies that reach into the view. It returns the geometric mean of all bodies' distances,
// which neither a stray body nor a turn of the camera changes much.
func (v *visibility) cull(f *frame.Frame, view *frame.View, outer float64) (typical float32) {
	v.inView = v.inView[:0]
	v.order.reset()
	slantX, slantY := math.Hypot(1, view.HalfWidth), math.Hypot(1, view.HalfHeight)
	var logSum, counted uint64
	for i := range f.Bodies {
		body := &f.Bodies[i]
		p := view.Local(world.Vec3{X: float64(body.Pos[0]), Y: float64(body.Pos[1]), Z: float64(body.Pos[2])})
		distance, radius := p.Length(), float64(body.Radius)
		if !(distance > radius && distance <= math.MaxFloat32) {
			continue // the eye is inside it, or it is beyond what a frame can hold
		}
		// The bits of a positive float rise as its logarithm does.
		logSum += uint64(math.Float32bits(float32(distance)))
		counted++
		reach := radius * outer
		if math.Abs(p.X)+p.Z*view.HalfWidth > reach*slantX || math.Abs(p.Y)+p.Z*view.HalfHeight > reach*slantY || p.Z > reach {
			continue
		}
		turn := body.Turn
		if turn == [4]float32{} {
			turn[3] = 1
		}
		p = p.Scale(1 / distance)
		// Of two balls that do not overlap, the one with the shorter tangent from the eye is in front.
		v.order.add(float32(math.Sqrt((distance-radius)*(distance+radius))), len(v.inView))
		v.inView = append(v.inView, instance{
			direction: [3]float32{float32(p.X), float32(p.Y), float32(p.Z)},
			size:      float32(radius / distance),
			turn:      turn,
			distance:  float32(distance),
			paint:     paintOf(body, f.Look.Shape),
		})
	}
	return max(math.Float32frombits(uint32(logSum/max(counted, 1))), math.SmallestNonzeroFloat32)
}
