package shape

import (
	"errors"

	"rubble/engine/saved"
	"rubble/engine/world"
)

// recipe is what a shape is made from again. One of its fields is set. Their names are stored.
type recipe struct {
	Plane *plane
	Box   *box
	Line  *line
	Lathe lathe
	Mesh  []world.Triangle
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (s *Shape) MarshalBinary() ([]byte, error) {
	var r recipe
	switch f := s.form.(type) {
	case plane:
		r.Plane = &f
	case box:
		r.Box = &f
	case line:
		r.Line = &f
	case lathe:
		r.Lathe = f
	case mesh:
		r.Mesh = f.triangles()
	default:
		return nil, errors.New("a wall has a shape that cannot be stored")
	}
	return saved.Encode(&r)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. It is only for a new Shape.
func (s *Shape) UnmarshalBinary(data []byte) error {
	r, err := saved.Decode[recipe](data, int64(len(data)))
	var made *Shape
	switch {
	case err != nil:
	case r.Plane != nil:
		if made, err = Plane(r.Plane.inward); err == nil { // normalising again may have changed its last bits
			made.form, made.axis = *r.Plane, r.Plane.inward.Scale(-1)
		}
	case r.Box != nil:
		made, err = Box(r.Box.half.Scale(2))
	case r.Line != nil:
		made, err = Line(r.Line.from, r.Line.to, r.Line.radius)
	case r.Lathe != nil:
		made, err = Lathe(r.Lathe)
	default:
		made, err = Mesh(r.Mesh)
	}
	if err == nil {
		*s = *made
	}
	return err
}
