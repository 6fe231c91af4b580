package sim

import "maps"

// Unwrapped returns where a body would be if the box did not wrap.
func (s *Sim) Unwrapped(id ID) (Vec3, bool) {
	slot, alive := s.find(id)
	if !alive {
		return Vec3{}, false
	}
	bodies := &s.run.bodies
	travelled := lengthOf(bodies.Laps[slot], s.setup.Space.Size).Add(s.run.lapsResized[id])
	return bodies.Motion[bodies.Row[slot]].Pos.Add(travelled), true
}

func lengthOf(laps [3]int32, size Vec3) Vec3 {
	return Vec3{X: float64(float64(laps[0]) * size.X), Y: float64(float64(laps[1]) * size.Y), Z: float64(float64(laps[2]) * size.Z)}
}

// keepUnwrapped must be called before the box is resized. A lap then has another length, which would move Unwrapped.
func (s *Sim) keepUnwrapped(size Vec3) {
	run, bodies, shrinkage := s.run, s.current(), s.setup.Space.Size.Sub(size)
	if len(run.lapsResized) > 2*bodies.Len() {
		maps.DeleteFunc(run.lapsResized, func(id ID, _ Vec3) bool { return !run.has(id) })
	}
	for slot, laps := range bodies.Laps {
		if id := bodies.ID[slot]; laps != [3]int32{} && bodies.Row[slot] >= 0 {
			run.lapsResized[id] = run.lapsResized[id].Add(lengthOf(laps, shrinkage))
		}
	}
}
