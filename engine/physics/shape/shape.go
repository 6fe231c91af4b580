// Package shape holds the forms of walls, each in its own frame and its own file. A form only says which point of one
// of its pieces is nearest to a given point; hits, contacts and rays all follow from that.
// A Shape never changes, so it is safe for concurrent use.
package shape

import (
	"math"

	"rubble/engine/world"
)

type vec3 = world.Vec3

// Shape is the form of a wall.
type Shape struct {
	form
	tree           Tree // of the pieces
	solid, endless bool
	axis           vec3 // about which it is round, if any
	ball           bool // it is round about every axis
}

// form is a surface made of pieces. Each is convex, or is a straight line turned about the y axis.
type form interface {
	near(p vec3, piece int32) Nearest
	triangles() []world.Triangle
}

// Nearest is how a piece lies as seen from a point.
type Nearest struct {
	Normal   vec3    // from the point into the piece
	Distance float64 // negative within a solid
	Bend     float64 // how fast the piece can curve towards a point that moves across the y axis
	OnRim    bool    // another piece, or another wall, may go on from there
}

// towards returns the Nearest of a point at an offset.
func towards(offset vec3) Nearest {
	distance := offset.Length()
	if distance == 0 {
		return Nearest{Normal: vec3{Y: -1}}
	}
	return Nearest{Normal: offset.Scale(1 / distance), Distance: distance}
}

// Near returns how one piece lies.
func (s *Shape) Near(p vec3, piece int32) Nearest { return s.near(p, piece) }

// Follow goes from a piece over the seams to its neighbours while that leads nearer to p. So it never ends on an edge
// that lies within a flat surface. Of pieces that are equally near it takes the first.
func (s *Shape) Follow(p vec3, piece int32) (Nearest, int32) {
	const mostSeams = 256
	best := s.near(p, piece)
	for seams := 0; best.OnRim && !s.solid && seams < mostSeams; seams++ {
		from, rim := piece, p.AddScaled(best.Normal, best.Distance)
		size := rim.Length() + best.Distance
		// Files round their numbers to about seven digits, so pieces that were drawn to meet may not quite.
		seam, rounding := 1e-6*size, 1e-15*size
		s.tree.Around(rim, seam, func(other int32) {
			if other == from {
				return
			}
			next := s.near(p, other)
			tied := next.Distance <= best.Distance+rounding && best.OnRim && (!next.OnRim || other < piece)
			if (tied || next.Distance < best.Distance-rounding) && s.near(rim, other).Distance <= seam {
				best, piece = next, other
			}
		})
		if piece == from {
			break
		}
	}
	return best, piece
}

// Clearance returns a distance from p within which there is no piece, and at most the limit. Beyond what is needed it
// settles for a share of the true distance, which spares the search all the pieces that are nearly as far.
func (s *Shape) Clearance(p vec3, needed, limit float64) float64 {
	if s.endless {
		return min(limit, s.near(p, 0).Distance)
	}
	return s.tree.Clearance(p, needed, limit, func(piece int32, limit float64) float64 {
		const share = 0.6
		distance := s.near(p, piece).Distance
		if distance > needed && distance < limit {
			return needed + float64(share*(distance-needed))
		}
		return distance
	})
}

// Pieces returns the tree of the pieces.
func (s *Shape) Pieces() *Tree { return &s.tree }

// PieceCount returns how many pieces the shape has, or 0 for the zero Shape.
func (s *Shape) PieceCount() int {
	switch f := s.form.(type) {
	case nil:
		return 0
	case lathe:
		return len(f) - 1
	case mesh:
		return len(f)
	}
	return 1
}

// Solid reports whether the shape has an inside that keeps bodies out. Otherwise it is a sheet with two sides.
func (s *Shape) Solid() bool { return s.solid }

// Endless reports whether the shape has no bounds.
func (s *Shape) Endless() bool { return s.endless }

// RoundAbout reports whether turning about an axis leaves the shape where it is.
func (s *Shape) RoundAbout(axis vec3) bool {
	return s.ball || s.axis != vec3{} && s.axis.Cross(axis).Length() <= 1e-12*axis.Length()
}

// Triangles returns the surface for drawing. An endless shape gives a square that reaches 1 from its origin.
func (s *Shape) Triangles() []world.Triangle { return s.triangles() }

// across returns two unit vectors that are perpendicular to a unit vector and to each other.
func across(axis vec3) (u, v vec3) {
	u = vec3{X: 1}
	if math.Abs(axis.X) > 0.7 {
		u = vec3{Y: 1}
	}
	u = u.AddScaled(axis, -u.Dot(axis)).Normalize()
	return u, axis.Cross(u)
}

// toSegment returns the way from p to the nearest point between a and b, and whether that is one of them.
func toSegment(p, a, b vec3) (way vec3, atEnd bool) {
	along := b.Sub(a)
	switch reach, whole := p.Sub(a).Dot(along), along.Dot(along); {
	case reach <= 0:
		return a.Sub(p), true
	case reach >= whole:
		return b.Sub(p), true
	default:
		return a.Sub(p).AddScaled(along, reach/whole), false
	}
}

func appendQuad(triangles []world.Triangle, a, b, c, d vec3) []world.Triangle {
	return append(triangles, world.Triangle{a, b, c}, world.Triangle{a, c, d})
}
