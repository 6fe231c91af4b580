package viewer

import (
	"cmp"
	"math"

	"rubble/engine/camera"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// narrowest is the shape of picture, width over height, that a scenario's camera is taken to be set up for.
const narrowest = 4.0 / 3

// viewport is a camera, and the room that the panels leave for its picture.
type viewport struct {
	camera camera.Camera
	canvas.Rect
}

// widened returns the camera, with a wider field of view if the room is narrow, so that the scene's sides stay in sight.
func (v viewport) widened() camera.Camera {
	if aspect := v.W / v.H; aspect > 0 && aspect < narrowest {
		half := math.Tan(cmp.Or(v.camera.Fov, camera.DefaultFov)*math.Pi/360) * narrowest / max(aspect, 0.75)
		v.camera.Fov = math.Atan(half) * 360 / math.Pi
	}
	return v.camera
}

func (v viewport) view() camera.View { return v.widened().View(v.W / v.H) }

// ray returns the direction in which a view shows a point of the window.
func (v viewport) ray(view camera.View, at canvas.Point) world.Vec3 {
	return view.Ray((at.X-v.X)/v.W, (at.Y-v.Y)/v.H)
}
