package viewer

import (
	"cmp"
	"math"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// rig decides whose camera shows: the script's until the user moves it, then the user's until the script
// sets its own again.
type rig struct {
	edits      uint64
	scripted   camera.Camera // the script's view, to go back to
	camera     camera.Camera // the one that shows
	overridden bool          // the user has moved it
	anchor     world.Vec3    // where the followed body was last seen
	anchored   bool
}

// track sets the camera for a new frame.
func (r *rig) track(f *frame.Frame) {
	anchor, anchored := followed(f)
	if f.CameraEdits != r.edits {
		r.edits, r.overridden = f.CameraEdits, false
	}
	if !r.overridden {
		r.scripted, r.camera = f.Camera, f.Camera
	} else if anchored && r.anchored {
		moved := anchor.Sub(r.anchor)
		r.scripted, r.camera = r.scripted.Shift(moved), r.camera.Shift(moved)
	}
	r.scripted.Follow, r.camera.Follow = f.Camera.Follow, f.Camera.Follow
	r.anchor, r.anchored = anchor, anchored
}

func (r *rig) override(eye camera.Camera) { r.camera, r.overridden = eye, true }

// followed returns where the body is that the frame's camera follows.
func followed(f *frame.Frame) (world.Vec3, bool) {
	for i := 0; f.Camera.Follow != 0 && i < len(f.Bodies); i++ {
		if f.Bodies[i].ID == f.Camera.Follow {
			return placeOf(&f.Bodies[i]), true
		}
	}
	return world.Vec3{}, false
}

// viewport is a camera, and the room that the panels leave for its picture.
type viewport struct {
	camera camera.Camera
	canvas.Rect
}

// widened returns the camera, with a wider field of view if the room is narrow, so that the scene's sides stay in sight.
func (v viewport) widened() camera.Camera {
	if aspect := v.W / v.H; aspect > 0 && aspect < camera.Narrowest {
		half := math.Tan(cmp.Or(v.camera.Fov, camera.DefaultFov)*math.Pi/360) * camera.Narrowest / max(aspect, 0.75)
		v.camera.Fov = math.Atan(half) * 360 / math.Pi
	}
	return v.camera
}

func (v viewport) view() camera.View { return v.widened().View(v.W / v.H) }

// ray is a half line. Its direction has length 1.
type ray struct{ from, dir world.Vec3 }

// ray returns what a view shows at a point of the window.
func (v viewport) ray(view camera.View, at canvas.Point) ray {
	from, dir := view.Cast((at.X-v.X)/v.W, (at.Y-v.Y)/v.H)
	return ray{from, dir}
}
