package viewer

import (
	"math"
	"time"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

// throwTime is how much of the end of a drag decides the throw.
const throwTime = 120 * time.Millisecond

func placeOf(body *frame.Body) world.Vec3 {
	return world.Vec3{X: float64(body.Pos[0]), Y: float64(body.Pos[1]), Z: float64(body.Pos[2])}
}

// pick returns the first body along a ray or, failing that, the one that it misses by the least angle under a limit.
// Like the picture, it leaves out a body that the eye is inside.
func pick(bodies []frame.Body, eye, ray world.Vec3, limit float64) *frame.Body {
	var struck, grazed *frame.Body
	nearest := math.Inf(1)
	for i := range bodies {
		offset, radius := placeOf(&bodies[i]).Sub(eye), float64(bodies[i].Radius)
		along := offset.Dot(ray)
		if along <= 0 || offset.Dot(offset) <= radius*radius {
			continue
		}
		if aside := offset.AddScaled(ray, -along).Length(); aside > radius {
			if miss := (aside - radius) / along; miss < limit {
				grazed, limit = &bodies[i], miss
			}
		} else if entry := along - math.Sqrt(radius*radius-aside*aside); entry < nearest {
			struck, nearest = &bodies[i], entry
		}
	}
	if struck != nil {
		return struck
	}
	return grazed
}

// carry is a drag that moves a body, in the plane through it that faces the camera. It keeps the view that it began with:
// a camera that followed the body would otherwise chase it for ever.
type carry struct {
	view   camera.View
	depth  float64
	offset world.Vec3 // from the pointer to the body's centre
	path   []waypoint // the last throwTime, and the one before
}

type waypoint struct {
	at   world.Vec3
	when time.Time
}

func newCarry(view camera.View, ray ray, body world.Vec3, now time.Time) *carry {
	c := &carry{view: view, depth: body.Sub(view.Eye).Dot(view.Back), path: []waypoint{{body, now}}}
	c.offset = body.Sub(c.pointed(ray))
	return c
}

func (c *carry) pointed(ray ray) world.Vec3 {
	return ray.from.AddScaled(ray.dir, c.depth/ray.dir.Dot(c.view.Back))
}

// move returns where the body is to be.
func (c *carry) move(ray ray, now time.Time) world.Vec3 {
	to := c.pointed(ray).Add(c.offset)
	c.path = append(c.path, waypoint{to, now})
	c.forget(now)
	return to
}

func (c *carry) forget(now time.Time) {
	for len(c.path) > 1 && now.Sub(c.path[1].when) > throwTime {
		c.path = c.path[1:]
	}
}

// velocity is that of the end of the drag, per second, and nothing if the pointer had come to rest.
func (c *carry) velocity(now time.Time) world.Vec3 {
	c.forget(now)
	first, last := c.path[0], c.path[len(c.path)-1]
	return last.at.Sub(first.at).Scale(1 / min(max(now.Sub(first.when), throwTime/4), 2*throwTime).Seconds())
}
