package near

import (
	"math"
	"sync"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/world"
)

// View is the bodies at one moment, for many threads to read. They must not change until it is reset.
// Apart from Reset, its methods are safe to call concurrently.
type View struct {
	Bodies  *world.Bodies
	Periods Periods

	gravity vec3
	lead    float64

	mutex  sync.Mutex
	points []vec3 // by slot, once there is a grid
	grids  []*Grid
	scales []int // of the grids that are filled
}

// Reset makes it a view of the bodies after they have flown on for a time. It keeps only memory.
func (v *View) Reset(bodies *world.Bodies, box *geom.Box, lead float64) {
	v.Bodies, v.Periods, v.gravity, v.lead, v.scales = bodies, PeriodsOf(box), box.Gravity, lead, v.scales[:0]
}

// Ahead returns where a free body will be after a time.
func Ahead(m *world.Motion, gravity vec3, lead float64) vec3 {
	return m.Pos.AddScaled(m.Vel, lead).AddScaled(gravity, lead*lead/2)
}

// Pos returns the position of the body in a row.
func (v *View) Pos(row int32) vec3 {
	m := &v.Bodies.Motion[row]
	if v.lead == 0 || v.Bodies.Trait[row].Flags&world.Fixed != 0 {
		return m.Pos
	}
	return Ahead(m, v.gravity, v.lead)
}

// Scale sorts distances into those that can share a grid.
func Scale(distance float64) int {
	const least = -80 // which bounds the number of grids, together with world.Largest
	return max(int(math.Float64bits(distance)>>52&0x7ff)-1023, least)
}

// Grid returns a grid of the slots that suits a distance, and the positions by slot.
func (v *View) Grid(distance float64) (*Grid, []vec3) {
	const mostGrids = 8
	v.mutex.Lock()
	defer v.mutex.Unlock()
	scale, best := Scale(distance), -1
	for i, other := range v.scales {
		if best < 0 || max(other-scale, scale-other) < max(v.scales[best]-scale, scale-v.scales[best]) {
			best = i
		}
	}
	if best >= 0 && (v.scales[best] == scale || len(v.scales) == mostGrids) {
		return v.grids[best], v.points
	}
	if best < 0 {
		v.points = blocks.Resized(v.points, len(v.Bodies.Row))
		for slot, row := range v.Bodies.Row {
			v.points[slot] = Absent
			if row >= 0 {
				v.points[slot] = v.Pos(row)
			}
		}
	}
	if len(v.grids) == len(v.scales) {
		v.grids = append(v.grids, new(Grid))
	}
	grid := v.grids[len(v.scales)]
	grid.Fill(v.Periods, v.points, distance)
	v.scales = append(v.scales, scale)
	return grid, v.points
}
