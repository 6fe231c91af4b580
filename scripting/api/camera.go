package api

import "rubble/engine/camera"

var cameraEntries = []Entry{
	setting("camera", "The view. By default it frames the bodies from a little above.",
		Key{Name: "position", Type: Vector, Help: "Where the camera is."},
		Key{Name: "target", Type: Vector, Help: "What it looks at."},
		Key{Name: "fov", Type: Number, Min: 1, Max: 179, Default: NumberValue(camera.DefaultFov), Help: "Vertical field of view, in degrees."},
		Key{Name: "follow", Type: Body, Help: "The body that the camera moves with."},
	),
}
