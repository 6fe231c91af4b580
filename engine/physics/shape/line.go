package shape

import (
	"cmp"
	"math"

	"rubble/engine/portable"
	"rubble/engine/world"
)

type line struct {
	from, to vec3
	radius   float64
}

// Line returns all that lies within a radius of a segment. The radius may be 0.
func Line(from, to vec3, radius float64) (*Shape, error) {
	if err := cmp.Or(
		world.CheckVector("from", from), world.CheckVector("to", to), world.CheckBetween("radius", radius, 0, world.Largest),
	); err != nil {
		return nil, err
	}
	s := &Shape{form: line{from, to, radius}, tree: NewTree([]Bounds{BoundsOf(from, to).Grown(radius)}), solid: true}
	if from.Cross(to) == (vec3{}) {
		s.axis, s.ball = to.Sub(from).Normalize(), from == vec3{} && to == vec3{}
	}
	return s, nil
}

// Sphere returns a solid ball around the origin.
func Sphere(radius float64) (*Shape, error) { return Line(vec3{}, vec3{}, radius) }

func (f line) near(p vec3, _ int32) Nearest {
	way, atEnd := toSegment(p, f.from, f.to)
	nearest := towards(way)
	if along := f.to.Sub(f.from); nearest.Distance == 0 && along != (vec3{}) {
		nearest.Normal, _ = across(along.Normalize())
	}
	nearest.Distance, nearest.OnRim = nearest.Distance-f.radius, atEnd && f.from != f.to
	return nearest
}

func (f line) triangles() []world.Triangle {
	const rings, sides = 6, 24 // for each cap; around the axis
	length, axis := f.to.Sub(f.from).Length(), vec3{Y: 1}
	if length > 0 {
		axis = f.to.Sub(f.from).Normalize()
	}
	fineness := 1
	if length == 0 {
		fineness = 2
	}
	profile := make([]ProfilePoint, 2*rings*fineness+2)
	for i := range len(profile) / 2 {
		share := float64(i) / float64(rings*fineness)
		sin, cos := portable.Sin(math.Pi/2*share), portable.Sin(math.Pi/2*(1-share))
		profile[i] = ProfilePoint{f.radius * sin, -f.radius * cos}
		profile[len(profile)-1-i] = ProfilePoint{f.radius * sin, length + float64(f.radius*cos)}
	}
	return turned(profile, f.from, axis, sides*fineness)
}

// Wire returns the ends of a line, which a picture must show however thin it is.
func (s *Shape) Wire() (from, to vec3, ok bool) {
	f, ok := s.form.(line)
	return f.from, f.to, ok
}
