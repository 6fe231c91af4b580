// Package geom is the geometry of a step: the box, the walls, and when spheres in free flight touch.
package geom

import (
	"math"

	"rubble/engine/world"
)

type vec3 = world.Vec3

// Never is the time of an event that does not come.
const Never = math.MaxFloat64

// Box is the world's boundary and uniform gravity.
type Box struct {
	Size, Half, PerSize vec3
	Reflects, Wraps     bool
	Flat                bool // all bodies lie at z = 0
	Gravity             vec3
	Pull                float64 // the length of gravity
}

// NewBox returns the box of a space.
func NewBox(space world.Space) Box {
	return Box{
		Size: space.Size, Half: space.Size.Scale(0.5),
		PerSize:  vec3{X: 1 / space.Size.X, Y: 1 / space.Size.Y, Z: 1 / space.Size.Z},
		Reflects: space.Boundary == world.Reflect, Wraps: space.Boundary == world.Wrap,
		Gravity: space.Gravity, Pull: space.Gravity.Length(), Flat: space.Flat,
	}
}

// Nearest returns the shortest offset that is the same as d in a wrapping box.
func (b *Box) Nearest(d vec3) vec3 {
	if !b.Wraps {
		return d
	}
	return b.fold(d)
}

func (b *Box) fold(d vec3) vec3 {
	// Nearly every offset is within a box and a half, where rounding finds the image exactly, and without a branch.
	laps := vec3{X: math.RoundToEven(d.X * b.PerSize.X), Y: math.RoundToEven(d.Y * b.PerSize.Y), Z: math.RoundToEven(d.Z * b.PerSize.Z)}
	if near := (vec3{X: d.X - float64(laps.X*b.Size.X), Y: d.Y - float64(laps.Y*b.Size.Y), Z: d.Z - float64(laps.Z*b.Size.Z)}); laps.Dot(laps) <= 3 {
		return near
	}
	return vec3{X: math.Remainder(d.X, b.Size.X), Y: math.Remainder(d.Y, b.Size.Y), Z: math.Remainder(d.Z, b.Size.Z)}
}

// Wrap returns pos inside a wrapping box, and how often it crossed the box along each axis to get there.
func (b *Box) Wrap(pos vec3) (vec3, [3]int32) {
	inside := b.fold(pos)
	var laps [3]int32
	for axis := range laps {
		laps[axis] = int32(max(-math.MaxInt32, min(math.MaxInt32, math.Round((pos.At(axis)-inside.At(axis))/b.Size.At(axis)))))
	}
	return inside, laps
}

// Holds reports whether a sphere lies wholly within the box.
func (b *Box) Holds(center vec3, radius float64) bool {
	return math.Abs(center.X)+radius < b.Half.X && math.Abs(center.Y)+radius < b.Half.Y && math.Abs(center.Z)+radius < b.Half.Z
}

// Beyond returns how far a body reaches past the walls, which is negative if it is clear of them.
func (b *Box) Beyond(pos vec3, radius float64) float64 {
	room := b.room(radius)
	return max(math.Abs(pos.X)-room.X, math.Abs(pos.Y)-room.Y, math.Abs(pos.Z)-room.Z)
}

// Confine returns the place nearest to pos where a body is within the walls.
func (b *Box) Confine(pos vec3, radius float64) vec3 {
	room := b.room(radius)
	return vec3{X: max(-room.X, min(room.X, pos.X)), Y: max(-room.Y, min(room.Y, pos.Y)), Z: max(-room.Z, min(room.Z, pos.Z))}
}

// room returns how far from the middle the centre of a body can go along each axis.
func (b *Box) room(radius float64) vec3 {
	return vec3{X: max(b.Half.X-radius, 0), Y: max(b.Half.Y-radius, 0), Z: max(b.Half.Z-radius, 0)}
}

// Fly returns the position and velocity after a time of free flight.
func Fly(pos, vel, gravity vec3, time float64) (vec3, vec3) {
	return pos.AddScaled(vel.AddScaled(gravity, time/2), time), vel.AddScaled(gravity, time)
}

// Limited returns v, shortened to the limit if it is longer.
func Limited(v vec3, limit float64) vec3 {
	if square := v.Dot(v); square > limit*limit {
		return v.Scale(limit / math.Sqrt(square))
	}
	return v
}

// OtherImages appends the offsets within reach that are the same as the nearest, in a wrapping box so narrow that a
// body can touch another from two sides.
func (b *Box) OtherImages(images []vec3, nearest vec3, reach float64) []vec3 {
	for axis := 0; axis < 3 && b.Wraps && 2*reach >= min(b.Size.X, b.Size.Y, b.Size.Z); axis++ {
		along := nearest.At(axis)
		if other := nearest.With(axis, along-math.Copysign(b.Size.At(axis), along)); other.Length() <= reach {
			images = append(images, other)
		}
	}
	return images
}

// Struck returns the offset of the image that a hit is with: of those within reach, the one that closes fastest.
func (b *Box) Struck(offset, vel vec3, reach float64) vec3 {
	const rounding = 1 + 1e-9
	struck := b.Nearest(offset)
	for _, other := range b.OtherImages(nil, struck, reach*rounding) {
		if other.Dot(vel) < struck.Dot(vel) {
			struck = other
		}
	}
	return struck
}

// LongAxis returns the axis to cut a box with these sides across. Between sides of about one length the choice does not
// waver, and falls on z: the rows are sorted along that first, so slabs across it lie together in memory.
func LongAxis(sides vec3) int {
	long := 2
	for axis := range 2 {
		if sides.At(axis) > 1.3*sides.At(long) {
			long = axis
		}
	}
	return long
}
