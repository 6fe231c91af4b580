package render

import (
	"slices"

	"rubble/engine/frame"
	"rubble/engine/render/raster"
)

// smallestCrowd is the number of bodies in view from which the software rasteriser draws larger ones as dots.
const smallestCrowd = 12000

// visibility is the visibility test. It keeps its memory from one picture to the next.
type visibility struct {
	software bool // the software rasteriser draws the small bodies

	// The result, each list farthest first.
	dots    []raster.Dot
	levels  [mostLevels][]raster.Body
	crowded bool
	typical float32 // the distance that those of the lists are relative to

	palette palette
	leader  *palette // whose scale to use, so that one legend holds for both; or nil
	seen    []candidate
	order   depthOrder
	hidden  occlusionBuffer
}

// test finds the bodies that show in a picture, and their levels of detail.
func (v *visibility) test(f *frame.Frame, l *lens) {
	v.palette.fit(f)
	if lead := v.leader; lead != nil && lead.by == v.palette.by && lead.attribute == v.palette.attribute {
		v.palette.scale = lead.scale
	}
	v.palette.clear = l.view.Plane > 0 || f.Space.Flat
	v.seen, v.typical = cull(v.seen[:0], f, &v.palette, l)
	if l.view.Plane > 0 {
		v.typical = float32(l.view.Plane)
	}
	detail, dotRadius := detailOf(f.Look.Shape), float32(largestDot)
	v.crowded = v.software && len(v.seen) >= smallestCrowd
	if v.crowded {
		dotRadius = raster.LargestDot
	}
	v.reset(int(l.width), int(l.height))
	for i := range v.seen {
		v.order.add(v.seen[i].depth, i)
	}
	for _, entry := range v.order.sorted() {
		s := &v.seen[uint32(entry)]
		level, distance := len(detail.levels)-1, min(max(s.distance/v.typical, 1e-30), 1e30)
		if s.most != unbounded {
			if s.least < dotRadius {
				paint := v.palette.hazed(s.paint, distance)
				v.dots = append(v.dots, raster.Dot{X: s.x, Y: s.y, Radius: s.least, Distance: distance, Paint: paint})
				continue
			}
			if v.hidden.covers(s.x, s.y, s.most*detail.outer+1) {
				continue
			}
			v.hidden.add(s.x, s.y, s.least*detail.inner-0.5)
			level = detail.levelFor(s.most)
		}
		paint := v.palette.hazed(s.paint, distance)
		v.levels[level] = append(v.levels[level], instanceOf(&f.Bodies[s.index], l, paint, distance))
	}
	slices.Reverse(v.dots)
	for _, bodies := range v.levels {
		slices.Reverse(bodies)
	}
}

func (v *visibility) reset(width, height int) {
	v.dots = v.dots[:0]
	for i := range v.levels {
		v.levels[i] = v.levels[i][:0]
	}
	v.order.reset()
	v.hidden.reset(width, height)
}

func instanceOf(body *frame.Body, l *lens, paint [4]uint8, distance float32) raster.Body {
	centre := localCentre(body, l.view)
	nearness := 1 / centre.Length()
	turn := body.Turn
	if turn == [4]float32{} {
		turn[3] = 1
	}
	return raster.Body{
		Direction: [3]float32{float32(centre.X * nearness), float32(centre.Y * nearness), float32(centre.Z * nearness)},
		Size:      float32(l.drawnRadius(float64(body.Radius), centre) * nearness),
		Turn:      turn,
		Distance:  distance,
		Paint:     paint,
	}
}

// count returns how many bodies passed the test.
func (v *visibility) count() int {
	count := len(v.dots)
	for _, bodies := range v.levels {
		count += len(bodies)
	}
	return count
}
