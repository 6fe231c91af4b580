package broad

import (
	"slices"

	"rubble/engine/world"
)

// sample is a few tested bodies that stand for all, so that outliers do not shape the grid.
type sample struct {
	motions []world.Motion
	tested  int
	values  []float64
}

const sampleSize = 128

func (s *sample) take(bodies *world.Bodies, tested int) {
	s.motions, s.tested = s.motions[:0], tested
	// An odd stride is less likely to pick the same site of each cell of a lattice.
	for row, stride := 0, tested/sampleSize|1; row < len(bodies.Trait); {
		if bodies.Trait[row].Scratch&world.Untested != 0 {
			row++
			continue
		}
		s.motions = append(s.motions, bodies.Motion[row])
		row += stride
	}
	if len(s.motions) == 0 {
		s.motions = append(s.motions, world.Motion{Radius: 1})
	}
}

func (s *sample) sorted(of func(*world.Motion) float64) []float64 {
	s.values = s.values[:0]
	for i := range s.motions {
		s.values = append(s.values, of(&s.motions[i]))
	}
	slices.Sort(s.values)
	return s.values
}

func (s *sample) quantile(share float64, of func(*world.Motion) float64) float64 {
	return s.sorted(of)[int(share*float64(len(s.motions)-1))]
}

// extent returns the corners of a box around nearly all of the bodies.
func (s *sample) extent() (lo, hi vec3) {
	for axis := range 3 {
		values := s.sorted(func(m *world.Motion) float64 { return m.Pos.At(axis) })
		outliers := len(values) / 32
		first, last := values[outliers], values[len(values)-1-outliers]
		margin := (last - first) / 12
		lo, hi = lo.With(axis, first-margin), hi.With(axis, last+margin)
	}
	return lo, hi
}
