package hits

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/shape"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// In a pile one hit leads to the next at once, so islands would all grow together. A large pile that is being struck is
// cut into slabs instead, and the sub-step into windows of time. In each window the even slabs run side by side, then
// the odd ones, and then the main timeline takes what they have left.
//
// So at the border of two slabs, the hits of one window may come in the wrong order. Each still keeps momentum and
// energy, and the window is too short for any body to sink in further than a pile allows. The slabs and windows follow
// from the bodies alone, so the result depends on neither the team nor the search.

const (
	leastStruck = 256   // bodies that cross more than mostLate in the sub-step
	mostLate    = 0.025 // how far, in the least radius, the fastest body or wall goes in a window
	mostWindows = 128

	leastSlabs, mostSlabs = 4, 64
)

// leastPiled is how many contacts make a pile large.
var leastPiled = 2048

// anywhere is the layer of a large fixed body, which no hit changes.
const anywhere = -1

// slabs is how a sub-step is cut. A slab is two layers, and a body can meet only those of its own layer and the next on
// either side. An event belongs to the lower layer of its bodies, so what two even slabs read and write never overlaps.
type slabs struct {
	count, windows int
	axis           int
	from, perLayer float64
	widest         float64 // bound of a free body
	wraps          bool
	layers         []int16  // by row
	sizings        []sizing // by block
}

// sizing is what decides the cut.
type sizing struct {
	piled            shape.Bounds // of the bodies in piles
	smallest, widest float64
	speed            float64 // the most, of a body or of a wall that may reach one
	struck           int
}

var noSizing = sizing{
	piled:    shape.Bounds{Lo: vec3{X: 1, Y: 1, Z: 1}.Scale(geom.Never), Hi: vec3{X: 1, Y: 1, Z: 1}.Scale(-geom.Never)},
	smallest: geom.Never,
}

func (c *slabs) size(team blocks.Team, s *scene.Scene, sweepers *wall.Sweepers) sizing {
	c.sizings = blocks.Resized(c.sizings, blocks.Of(len(s.Bodies.Motion), blocks.Rows))
	blocks.Over(team, len(s.Bodies.Motion), func(block int, from, to int32) {
		z := noSizing
		for row := from; row < to; row++ {
			if s.Fixed(row) {
				continue
			}
			m := &s.Bodies.Motion[row]
			speed := m.Vel.Length()
			travel := float64(speed * s.Span)
			z.smallest, z.speed = min(z.smallest, m.Radius), max(z.speed, speed)
			if s.Walls != nil {
				z.speed = sweepers.Fastest(m.Pos, m.Radius+travel, z.speed)
			}
			z.widest = max(z.widest, m.Radius+broad.SnugSkin(m.Radius, travel))
			if travel > mostLate*m.Radius {
				z.struck++
			}
			if s.Bodies.Trait[row].Scratch&world.Piled != 0 {
				z.piled.Include(&shape.Bounds{Lo: m.Pos, Hi: m.Pos})
			}
		}
		c.sizings[block] = z
	})
	all := noSizing
	for _, z := range c.sizings {
		all.piled.Include(&z.piled)
		all.smallest, all.widest = min(all.smallest, z.smallest), max(all.widest, z.widest)
		all.speed, all.struck = max(all.speed, z.speed), all.struck+z.struck
	}
	return all
}

// cut chooses the slabs and the windows. It leaves the count 0 if the sub-step does not suit them.
func (c *slabs) cut(team blocks.Team, s *scene.Scene, sweepers *wall.Sweepers, contacts int) {
	c.count = 0
	if !s.Swept || contacts < leastPiled {
		return
	}
	z := c.size(team, s, sweepers)
	if s.Box.Wraps {
		z.piled.Lo, z.piled.Hi = s.Box.Half.Scale(-1), s.Box.Half
	}
	sides := z.piled.Hi.Sub(z.piled.Lo)
	if s.Box.Flat {
		sides.Z = 0
	}
	c.axis = geom.LongAxis(sides)
	const thickness = 2 * 2 * 1.01 // of a slab, in bounds: two layers, with room for the rounding of the lists
	count, windows := sides.At(c.axis)/(thickness*z.widest), math.Ceil(z.speed*s.Span/(mostLate*z.smallest))
	if z.struck < leastStruck || !(count >= leastSlabs) || windows > mostWindows {
		return
	}
	c.count, c.windows = int(min(count, mostSlabs))/leastSlabs*leastSlabs, max(1, int(windows))
	c.from, c.perLayer, c.widest, c.wraps = z.piled.Lo.At(c.axis), float64(2*c.count)/sides.At(c.axis), z.widest, s.Box.Wraps
}

// place gives each row its layer, once the bodies have their snug bounds.
func (c *slabs) place(team blocks.Team, s *scene.Scene, index *broad.Index) {
	c.layers = blocks.Resized(c.layers, len(s.Bodies.Motion))
	blocks.Over(team, len(c.layers), func(_ int, from, to int32) {
		for row := from; row < to; row++ {
			center, radius := index.Bound(row)
			layer, count := math.Floor((center.At(c.axis)-c.from)*c.perLayer), float64(2*c.count)
			if c.wraps {
				layer -= float64(count * math.Floor(layer/count))
			}
			c.layers[row] = int16(max(0, min(layer, count-1)))
			if radius > c.widest && s.Fixed(row) {
				c.layers[row] = anywhere
			}
		}
	})
}

// of returns the slab that an event belongs to.
func (c *slabs) of(e *event) int {
	rows := e.rows()
	lower, upper := min(c.layers[rows[0]], c.layers[rows[1]]), max(c.layers[rows[0]], c.layers[rows[1]])
	if lower == anywhere || upper-lower > 1 { // the two lie on either side of a face that wraps
		lower = upper
	}
	return max(0, int(lower)/2)
}
