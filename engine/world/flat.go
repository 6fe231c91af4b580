package world

// Flattened returns a flat space with no pull along z, and so deep that no body meets a face there. It returns any
// other space as it is.
func (s Space) Flattened() Space {
	if s.Flat {
		s.Size.Z, s.Gravity.Z = max(s.Size.X, s.Size.Y), 0
	}
	return s
}

// Flatten puts the body in the plane z = 0. It keeps only its spin about z, as friction would turn any other into
// motion out of the plane.
func (b *Body) Flatten() {
	b.Pos.Z, b.Vel.Z, b.Spin = 0, 0, Vec3{Z: b.Spin.Z}
}
