package viewer

import (
	"time"

	"rubble/engine/world"
)

// flyingSpeed is in distances from the camera to its target, a second. Shift makes it four times that.
const flyingSpeed = 0.5

// flyingKeys are the window's while it flies: to the right, up and forward.
var flyingKeys = map[string]world.Vec3{
	"d": {X: 1}, "a": {X: -1}, "e": {Y: 1}, "q": {Y: -1}, "w": {Z: 1}, "s": {Z: -1}, "shift": {},
}

type flight struct {
	keys  map[int]string // held, by code
	moved time.Time      // zero while the camera rests
}

// ToggleFlying changes between flying the camera and orbiting with it.
func (s *stage) ToggleFlying() {
	s.Flying = !s.Flying
	clear(s.flight.keys)
}

// fly moves the camera as the held keys say. It returns how soon to do so again.
func (s *stage) fly(now time.Time) time.Duration {
	var way world.Vec3
	speed := flyingSpeed
	for _, name := range s.flight.keys {
		if way = way.Add(flyingKeys[name]); name == "shift" {
			speed = 4 * flyingSpeed
		}
	}
	if way == (world.Vec3{}) {
		s.flight.moved = time.Time{}
		return forever
	}
	if !s.flight.moved.IsZero() {
		way = way.Normalize().Scale(speed * min(now.Sub(s.flight.moved), time.Second/4).Seconds())
		s.moveCamera(s.camera.Fly(way.X, way.Y, way.Z))
	}
	s.flight.moved = now
	return 0
}
