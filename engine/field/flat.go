package field

import "rubble/engine/world"

// flatten makes the field one layer at z = 0. A ring is laid in that plane, as a disc with a hole.
func (s *Spec) flatten() {
	if s.Shape == Ring {
		s.Shape, s.Size.Y = Sphere, max(s.Size.Y, s.Size.Z)
	}
	s.Size.Z, s.Center.Z = 0, 0
}

func flattened(obstacles []Obstacle) []Obstacle {
	flat := make([]Obstacle, len(obstacles))
	for i, obstacle := range obstacles {
		flat[i] = Obstacle{Pos: world.Vec3{X: obstacle.Pos.X, Y: obstacle.Pos.Y}, Radius: obstacle.Radius}
	}
	return flat
}
