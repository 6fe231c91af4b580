package raster

// rotation is a unit quaternion. Unlike those of mgl32, which hold an array, it stays in registers.
type rotation struct{ x, y, z, w float32 }

func rotationOf(q *[4]float32) rotation { return rotation{q[0], q[1], q[2], q[3]} }

func (q rotation) inverse() rotation { return rotation{-q.x, -q.y, -q.z, q.w} }

func (q rotation) after(first rotation) rotation {
	return rotation{
		x: q.w*first.x + first.w*q.x + q.y*first.z - q.z*first.y,
		y: q.w*first.y + first.w*q.y + q.z*first.x - q.x*first.z,
		z: q.w*first.z + first.w*q.z + q.x*first.y - q.y*first.x,
		w: q.w*first.w - q.x*first.x - q.y*first.y - q.z*first.z,
	}
}

func (q rotation) turned(x, y, z float32) (float32, float32, float32) {
	a, b, c := q.y*z-q.z*y+q.w*x, q.z*x-q.x*z+q.w*y, q.x*y-q.y*x+q.w*z
	return x + 2*(q.y*c-q.z*b), y + 2*(q.z*a-q.x*c), z + 2*(q.x*b-q.y*a)
}
