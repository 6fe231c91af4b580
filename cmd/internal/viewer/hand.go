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

// hand carries a body in the plane through it that faces the camera. It keeps the view that it began with:
// a camera that followed the body would otherwise chase it for ever.
type hand struct {
	view  camera.View
	depth float64
	grip  world.Vec3 // from the pointer to the body's centre
	path  []waypoint // the last throwTime, and the one before
}

type waypoint struct {
	at   world.Vec3
	when time.Time
}

func newHand(view camera.View, ray, body world.Vec3, now time.Time) *hand {
	h := &hand{view: view, depth: body.Sub(view.Eye).Dot(view.Back), path: []waypoint{{body, now}}}
	h.grip = body.Sub(h.pointed(ray))
	return h
}

func (h *hand) pointed(ray world.Vec3) world.Vec3 {
	return h.view.Eye.AddScaled(ray, h.depth/ray.Dot(h.view.Back))
}

// move returns where the body is to be.
func (h *hand) move(ray world.Vec3, now time.Time) world.Vec3 {
	to := h.pointed(ray).Add(h.grip)
	h.path = append(h.path, waypoint{to, now})
	h.forget(now)
	return to
}

func (h *hand) forget(now time.Time) {
	for len(h.path) > 1 && now.Sub(h.path[1].when) > throwTime {
		h.path = h.path[1:]
	}
}

// velocity is that of the end of the drag, per second, and nothing if the hand had come to rest.
func (h *hand) velocity(now time.Time) world.Vec3 {
	h.forget(now)
	first, last := h.path[0], h.path[len(h.path)-1]
	return last.at.Sub(first.at).Scale(1 / min(max(now.Sub(first.when), throwTime/4), 2*throwTime).Seconds())
}
