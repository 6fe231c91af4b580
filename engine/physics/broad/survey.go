package broad

import (
	"math"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// survey is the first look at every body in a step: it renews the track, and finds the few bodies that need a closer
// look because they may meet a wall or leave their bounds. The vector kernel relies on its layout.
type survey struct {
	half, sag         float64 // half the step, and how far gravity bends a path in all of it
	period, perPeriod vec3    // of a wrapping box, else 0
	room              vec3    // half the box, or more than anything if it has no walls
	view
}

// doubles is the number of float64 values in a vector.
const doubles = 4

// Doubtful has room for the rows that Survey returns.
type Doubtful [blocks.Rows + lanes]int32

// Extend begins a scan, and makes room for the rows that have been added since the last survey. Those have no bound.
func (x *Index) Extend(rows int) {
	l, known := &x.lists, len(x.lists.bound)
	l.bound, l.entry, x.tracks = blocks.Resized(l.bound, rows), blocks.Resized(l.entry, rows), blocks.Resized(x.tracks, rows)
	l.census.restart()
	for row := known; row < rows; row++ {
		l.bound[row], l.entry[row] = sphere{radius: -1}, unlisted
	}
}

// Survey renews the tracks of one block of rows, and returns those that may meet a wall or leave their bounds.
func (x *Index) Survey(s *scene.Scene, from, to int32, out *Doubtful) []int32 {
	const far = geom.Never
	v := survey{half: s.Span / 2, sag: s.Box.Pull * s.Span * s.Span / 2, room: vec3{X: far, Y: far, Z: far}, view: x.lens.view}
	if s.Box.Wraps {
		v.period, v.perPeriod = s.Box.Size, s.Box.PerSize
	} else if s.Box.Reflects {
		v.room = s.Box.Half
	}
	rows := out[:v.run(s.Bodies.Motion[from:to], x.lists.bound[from:to], x.tracks[from:to], out)]
	for i := range rows {
		rows[i] += from
		x.Retrack(s, rows[i])
	}
	return rows
}

// run writes to out the indices of the bodies that need a closer look, and returns their number. Their tracks are not valid.
func (s *survey) run(motions []world.Motion, bounds []sphere, tracks []track, out *Doubtful) int {
	count, done := 0, 0
	if useVectors && len(motions) >= doubles {
		done = len(motions) / doubles * doubles
		count = surveyVector(s, &motions[0], &bounds[0], &tracks[0], done, &out[0])
	}
	for ; done < len(motions); done++ {
		m := &motions[done]
		step := m.Vel.Scale(s.half)
		middle, radius := m.Pos.Add(step), m.Radius+s.sag
		if !s.show(&tracks[done], middle, step, radius) || !s.confines(&bounds[done], middle, radius+step.Length()) {
			out[count] = int32(done)
			count++
		}
	}
	return count
}

// confines reports whether a sphere lies within the walls and within a bound.
func (s *survey) confines(bound *sphere, center vec3, reach float64) bool {
	d, slack := center.Sub(bound.center), bound.radius-reach
	d.X -= float64(math.RoundToEven(d.X*s.perPeriod.X) * s.period.X)
	d.Y -= float64(math.RoundToEven(d.Y*s.perPeriod.Y) * s.period.Y)
	d.Z -= float64(math.RoundToEven(d.Z*s.perPeriod.Z) * s.period.Z)
	return math.Abs(center.X)+reach < s.room.X && math.Abs(center.Y)+reach < s.room.Y && math.Abs(center.Z)+reach < s.room.Z &&
		reach < bound.radius && d.Dot(d) < slack*slack
}
