package viewer

import (
	"time"

	"rubble/engine/camera"
	"rubble/engine/world"
)

// flyingSpeed is in distances from the camera to its target, a second. Shift makes it four times that.
const flyingSpeed = 0.5

// flyingKeys gives the direction of each key that flying takes from the script: to the right, up and forward.
var flyingKeys = map[string]world.Vec3{
	"d": {X: 1}, "a": {X: -1}, "e": {Y: 1}, "q": {Y: -1}, "w": {Z: 1}, "s": {Z: -1}, "shift": {},
}

// flight moves the camera by keys.
type flight struct {
	on    bool
	keys  map[int]string // held, by code
	moved time.Time      // zero while the camera rests
}

func (f *flight) toggle() {
	f.on = !f.on
	clear(f.keys)
}

// move returns where the held keys take a camera, and how soon to ask again.
func (f *flight) move(eye camera.Camera, now time.Time) (camera.Camera, time.Duration) {
	var way world.Vec3
	speed := flyingSpeed
	for _, name := range f.keys {
		way = way.Add(flyingKeys[name])
		if name == "shift" {
			speed = 4 * flyingSpeed
		}
	}
	if way == (world.Vec3{}) {
		f.moved = time.Time{}
		return eye, forever
	}
	if !f.moved.IsZero() {
		way = way.Normalize().Scale(speed * min(now.Sub(f.moved), time.Second/4).Seconds())
		eye = eye.Fly(way.X, way.Y, way.Z)
	}
	f.moved = now
	return eye, 0
}
