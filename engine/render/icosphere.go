package render

import (
	"math"

	"rubble/engine/world"
)

// icosphere returns a mesh of the unit sphere: an icosahedron with each edge cut into so many parts.
// Seen from outside, its triangles run anticlockwise.
func icosphere(divisions int) (vertices [][3]float32, indices []uint16) {
	corners := icosahedron()
	// Faces share the vertices on their edges: a vertex is known by how much of each corner it has.
	known := map[[12]uint8]uint16{}
	for _, face := range facesOf(corners) {
		vertex := func(i, j int) uint16 {
			var shares [12]uint8
			var sum world.Vec3
			for k, share := range [3]int{divisions - i - j, i, j} {
				shares[face[k]], sum = uint8(share), sum.AddScaled(corners[face[k]], float64(share))
			}
			if _, seen := known[shares]; !seen {
				known[shares] = uint16(len(vertices))
				vertices = append(vertices, narrowed(sum.Normalize()))
			}
			return known[shares]
		}
		for i := range divisions {
			for j := range divisions - i {
				indices = append(indices, vertex(i, j), vertex(i+1, j), vertex(i, j+1))
				if i+j+1 < divisions {
					indices = append(indices, vertex(i+1, j), vertex(i+1, j+1), vertex(i, j+1))
				}
			}
		}
	}
	return vertices, indices
}

// icosahedron returns the corners of one whose edges have length 2.
func icosahedron() (corners []world.Vec3) {
	for _, short := range []float64{-1, 1} {
		for _, long := range []float64{-math.Phi, math.Phi} {
			corners = append(corners, world.Vec3{X: short, Y: long}, world.Vec3{Y: short, Z: long}, world.Vec3{Z: short, X: long})
		}
	}
	return corners
}

func facesOf(corners []world.Vec3) (faces [][3]int) {
	joined := func(a, b world.Vec3) bool { return a.Sub(b).Length() < 2.1 }
	for i, a := range corners {
		for j, b := range corners {
			for k, c := range corners {
				if i < j && i < k && j != k && joined(a, b) && joined(b, c) && joined(c, a) && a.Dot(b.Cross(c)) > 0 {
					faces = append(faces, [3]int{i, j, k})
				}
			}
		}
	}
	return faces
}
