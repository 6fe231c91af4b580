package shape

import (
	"slices"

	"rubble/engine/world"
)

// MostCorners is how many corners a polygon may have.
const MostCorners = 2000

// AppendPolygon cuts a polygon into triangles. It may be concave, as the faces of CAD models often are.
func AppendPolygon(triangles []world.Triangle, corners []vec3) []world.Triangle {
	if len(corners) == 3 {
		return append(triangles, world.Triangle(corners))
	}
	var normal vec3
	for i := 2; i < len(corners); i++ {
		normal = normal.Add(corners[i-1].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
	}
	leftOf := func(a, b, p vec3) bool { return b.Sub(a).Cross(p.Sub(a)).Dot(normal) >= 0 }
	rest := slices.Clone(corners)
	// An ear is a corner that can be cut off. Only a polygon that crosses itself has none; it is then cut anywhere.
	for at, tried := 1, 0; len(rest) >= 3; at %= len(rest) {
		a, b, c := rest[(at+len(rest)-1)%len(rest)], rest[at], rest[(at+1)%len(rest)]
		isEar := leftOf(a, b, c) && !slices.ContainsFunc(rest, func(p vec3) bool {
			return p != a && p != b && p != c && leftOf(a, b, p) && leftOf(b, c, p) && leftOf(c, a, p)
		})
		if isEar || tried >= len(rest) {
			triangles, rest = append(triangles, world.Triangle{a, b, c}), slices.Delete(rest, at, at+1)
		}
		if isEar {
			tried = 0
		} else {
			at, tried = at+1, tried+1
		}
	}
	return triangles
}
