package viewer

import (
	"rubble/engine/camera"
	"rubble/engine/frame"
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
