package geom

import "math"

// Collider is a face of the box. Its methods only read, and are called from several threads at once.
type Collider interface {
	// Impact returns how long a sphere in free flight takes to touch the wall, or Never, and its closing speed then.
	Impact(pos, vel, acceleration vec3, radius float64) (delay, closing float64)
	// Closest returns the direction from a sphere into the wall's closest point, and the gap, which is negative
	// where they overlap.
	Closest(pos vec3, radius float64) (normal vec3, gap float64)
}

// face is one of the six walls of a reflecting box.
type face struct {
	axis       int
	side, half float64 // -1 or 1, and the distance from the middle of the box
}

// Faces returns the walls of the box, if it reflects.
func (b *Box) Faces() (faces []Collider) {
	for axis := 0; axis < 3 && b.Reflects; axis++ {
		faces = append(faces, &face{axis, -1, b.Half.At(axis)}, &face{axis, 1, b.Half.At(axis)})
	}
	return faces
}

// gap treats a body that is wider than the box as one that just fits.
func (f *face) gap(pos vec3, radius float64) float64 {
	return max(f.half-radius, 0) - float64(f.side*pos.At(f.axis))
}

func (f *face) Closest(pos vec3, radius float64) (normal vec3, gap float64) {
	return vec3{}.With(f.axis, f.side), f.gap(pos, radius)
}

func (f *face) Impact(pos, vel, acceleration vec3, radius float64) (delay, closing float64) {
	return PlaneImpact(f.gap(pos, radius), float64(f.side*vel.At(f.axis)), float64(f.side*acceleration.At(f.axis)))
}

// PlaneImpact returns when a gap that closes at a speed, and under a pull, is gone, and the speed then. An overlap that
// never ends counts from when it is least.
func PlaneImpact(gap, speed, pull float64) (delay, closing float64) {
	if gap <= 0 && speed > 0 {
		return 0, speed
	}
	if speed <= 0 && pull <= 0 {
		return Never, 0
	}
	square := float64(speed*speed) + float64(2*pull*gap)
	if square < 0 && gap > 0 {
		return Never, 0
	}
	closing = math.Sqrt(max(square, 0))
	if speed > 0 {
		return 2 * gap / (speed + closing), closing
	}
	return (closing - speed) / pull, closing
}
