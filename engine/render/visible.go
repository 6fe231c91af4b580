package render

import (
	"slices"

	"rubble/engine/camera"
	"rubble/engine/frame"
)

// instance is a visible body as the shaders get it. It holds only ratios, so that float32 suits any unit of length.
type instance struct {
	direction [3]float32 // from the eye, in view space
	size      float32    // radius over distance
	turn      [4]float32
	distance  float32 // over that of a typical body
	paint     [4]uint8
}

// speck is a visible body too small to show a shape.
type speck struct {
	x, y, radius float32 // in pixels, from the bottom left corner
	distance     float32 // over that of a typical body
	paint        [4]uint8
}

// visibility is the visibility test. It keeps its memory from one picture to the next.
type visibility struct {
	// software says that pixels are so dear that a crowd counts more bodies as specks.
	software bool

	// The result, each list farthest first.
	specks  []speck
	levels  [mostLevels][]instance
	crowded bool
	typical float32 // the distance that those of the lists are relative to

	palette palette
	seen    []sighting
	order   depthOrder
	hidden  coverage
}

// test finds the bodies that show in a picture, and their levels of detail.
func (v *visibility) test(f *frame.Frame, view *camera.View, width, height int) {
	v.palette.fit(f)
	v.seen, v.typical = cull(v.seen[:0], f, &v.palette, view, width, height)
	figure, largestSpeck := figureOf(f.Look.Shape), float32(largestDot)
	if v.crowded = v.software && len(v.seen) >= smallestCrowd; v.crowded {
		largestSpeck = largestInCrowd
	}
	v.reset(width, height)
	for i := range v.seen {
		v.order.add(v.seen[i].depth, i)
	}
	for _, entry := range v.order.sorted() {
		s := &v.seen[uint32(entry)]
		level, distance := len(figure.levels)-1, min(max(s.distance/v.typical, 1e-30), 1e30)
		if s.most != unbounded {
			if s.least < largestSpeck {
				v.specks = append(v.specks, speck{x: s.x, y: s.y, radius: s.least, distance: distance, paint: v.palette.hazed(s.paint, distance)})
				continue
			}
			if v.hidden.covers(s.x, s.y, s.most*figure.outer+1) {
				continue
			}
			v.hidden.add(s.x, s.y, s.least*figure.inner-0.5)
			level = figure.levelFor(s.most)
		}
		v.levels[level] = append(v.levels[level], instanceOf(&f.Bodies[s.index], view, v.palette.hazed(s.paint, distance), distance))
	}
	slices.Reverse(v.specks)
	for _, bodies := range v.levels {
		slices.Reverse(bodies)
	}
}

func (v *visibility) reset(width, height int) {
	v.specks = v.specks[:0]
	for i := range v.levels {
		v.levels[i] = v.levels[i][:0]
	}
	v.order.reset()
	v.hidden.reset(width, height)
}

func instanceOf(body *frame.Body, view *camera.View, paint [4]uint8, distance float32) instance {
	centre := localCentre(body, view)
	nearness := 1 / centre.Length()
	turn := body.Turn
	if turn == [4]float32{} {
		turn[3] = 1
	}
	return instance{
		direction: [3]float32{float32(centre.X * nearness), float32(centre.Y * nearness), float32(centre.Z * nearness)},
		size:      float32(float64(body.Radius) * nearness),
		turn:      turn,
		distance:  distance,
		paint:     paint,
	}
}

// count returns how many bodies passed the test.
func (v *visibility) count() int {
	count := len(v.specks)
	for _, bodies := range v.levels {
		count += len(bodies)
	}
	return count
}
