package physics

import (
	"math"

	"rubble/engine/world"
)

// never is the time of an event that does not come.
const never = math.MaxFloat64

// box is the world's boundary and uniform gravity.
type box struct {
	size, half, perSize vec3
	walls, wraps        bool
	gravity             vec3
	pull                float64 // the length of gravity
}

func newBox(space world.Space) box {
	return box{
		size: space.Size, half: space.Size.Scale(0.5), perSize: vec3{X: 1 / space.Size.X, Y: 1 / space.Size.Y, Z: 1 / space.Size.Z},
		walls: space.Boundary == world.Reflect, wraps: space.Boundary == world.Wrap,
		gravity: space.Gravity, pull: space.Gravity.Length(),
	}
}

// nearest returns the shortest offset that is the same as d in a wrapping box.
func (b *box) nearest(d vec3) vec3 {
	if !b.wraps {
		return d
	}
	return b.fold(d)
}

func (b *box) fold(d vec3) vec3 {
	// Nearly every offset is within a box and a half, where rounding finds the image exactly, and without a branch.
	laps := vec3{X: math.RoundToEven(d.X * b.perSize.X), Y: math.RoundToEven(d.Y * b.perSize.Y), Z: math.RoundToEven(d.Z * b.perSize.Z)}
	if near := (vec3{X: d.X - laps.X*b.size.X, Y: d.Y - laps.Y*b.size.Y, Z: d.Z - laps.Z*b.size.Z}); laps.Dot(laps) <= 3 {
		return near
	}
	return vec3{X: math.Remainder(d.X, b.size.X), Y: math.Remainder(d.Y, b.size.Y), Z: math.Remainder(d.Z, b.size.Z)}
}

// wrap returns pos inside a wrapping box, and how often it crossed the box along each axis to get there.
func (b *box) wrap(pos vec3) (vec3, [3]int32) {
	inside := b.fold(pos)
	var laps [3]int32
	for axis := range laps {
		laps[axis] = int32(max(-math.MaxInt32, min(math.MaxInt32, math.Round((pos.At(axis)-inside.At(axis))/b.size.At(axis)))))
	}
	return inside, laps
}

// holds reports whether a sphere lies wholly within the box.
func (b *box) holds(center vec3, radius float64) bool {
	return math.Abs(center.X)+radius < b.half.X && math.Abs(center.Y)+radius < b.half.Y && math.Abs(center.Z)+radius < b.half.Z
}

// room returns how far from the middle the centre of a body can go along an axis.
func (b *box) room(axis int, radius float64) float64 { return max(b.half.At(axis)-radius, 0) }

// confine returns the place nearest to pos where a body is within the walls.
func (b *box) confine(pos vec3, radius float64) vec3 {
	for axis := range 3 {
		room := b.room(axis, radius)
		pos = pos.With(axis, max(-room, min(room, pos.At(axis))))
	}
	return pos
}

// wall is one face of the box: twice its axis, plus 1 on the positive side.
type wall int32

const wallCount wall = 6

func (w wall) axis() int     { return int(w >> 1) }
func (w wall) side() float64 { return float64(w&1)*2 - 1 }
func (w wall) normal() vec3  { return vec3{}.With(w.axis(), w.side()) }

// gap returns the distance from a body's surface to the wall.
func (b *box) gap(w wall, pos vec3, radius float64) float64 {
	return b.room(w.axis(), radius) - w.side()*pos.At(w.axis())
}

// arrival returns how long a body takes to reach a wall that lies gap ahead, and its speed there.
// Speed and acceleration count towards the wall.
func arrival(gap, speed, acceleration float64) (delay, closing float64) {
	if gap <= 0 && speed > 0 {
		return 0, speed
	}
	if speed <= 0 && acceleration <= 0 {
		return never, 0
	}
	square := speed*speed + 2*acceleration*gap
	if square < 0 && gap > 0 {
		return never, 0
	}
	closing = math.Sqrt(max(square, 0))
	if speed > 0 {
		return 2 * gap / (speed + closing), closing
	}
	return (closing - speed) / acceleration, closing
}

// fly returns the position and velocity after a time of free flight.
func fly(pos, vel, gravity vec3, time float64) (vec3, vec3) {
	return pos.AddScaled(vel.AddScaled(gravity, time/2), time), vel.AddScaled(gravity, time)
}

// sphere bounds a body over some time.
type sphere struct {
	center vec3
	radius float64
}

func (b *box) overlap(p, q sphere) bool {
	d, reach := b.nearest(q.center.Sub(p.center)), p.radius+q.radius
	return d.Dot(d) <= reach*reach
}

// Offset returns the shortest way from one place to another.
func Offset(space world.Space, from, to vec3) vec3 {
	b := newBox(space)
	return b.nearest(to.Sub(from))
}
