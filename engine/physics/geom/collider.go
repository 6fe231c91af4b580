package geom

// Collider is the shape of a wall. Its methods only read, and are called from several threads at once.
type Collider interface {
	// Impact returns how long a sphere in free flight takes to touch the wall, or Never, and its closing speed then.
	Impact(pos, vel, acceleration vec3, radius float64) (delay, closing float64)
	// Closest returns the direction from a sphere into the wall's closest point, and the gap, which is negative
	// where they overlap.
	Closest(pos vec3, radius float64) (normal vec3, gap float64)
	// Velocity returns how the wall's surface moves at a point.
	Velocity(point vec3) vec3
}
