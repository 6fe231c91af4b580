package api

import (
	"cmp"
	"slices"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/scripting/api/schema"
)

// In the order of frame.Shape and frame.ColorBy.
var shapeWords, colorByWords = []string{"rocks", "spheres"}, []string{"body", "speed", "mass", "worker", "writer"}

var viewEntries = []Entry{
	setting("camera", "The view. By default it frames the bodies from a little above.",
		Key{Name: "position", Type: Vector, Help: "Where the camera is."},
		Key{Name: "target", Type: Vector, Help: "What it looks at."},
		Key{Name: "fov", Type: Number, Min: 1, Max: 179, Default: NumberValue(camera.DefaultFov), Help: "Vertical field of view, in degrees."},
		Key{Name: "follow", Type: Body, Help: "The body that the camera moves with."},
		Key{Name: "orthographic", Type: Boolean, Help: "No perspective: by default in a flat world."},
	),
	setting("look", "How the bodies are drawn.",
		schema.Choice("shape", "Rough rocks or smooth spheres; they collide as spheres either way.", shapeWords...),
		Key{
			Name: "color_by", Type: String, Words: colorByWords, MoreWords: true, Default: StringValue(colorByWords[0]),
			Help: "What a body's colour shows: its own, its speed, its mass, the thread that moved it, the script's thread that wrote it last, or the attribute of that name.",
		},
		Key{Name: "trails", Type: Number | Boolean, Max: frame.LongestTrails, Usual: [2]float64{0, 20}, Help: "For how many seconds a body's path shows; true is 2."},
		Key{Name: "box", Type: Boolean, Help: "Draws the edges of the world's box: by default unless the boundary is open."},
		schema.Flag("grid", "Draws a grid on the floor, to show depth and scale."),
		schema.Flag("velocities", "Draws each body's velocity as an arrow."),
		Key{Name: "sky", Type: Boolean | Color, Help: "True, by default, for stars; false or a colour for a plain background."},
		Key{Name: "flashes", Type: Boolean, Help: "Hits flash, unless this is false."},
		Key{Name: "panels", Type: Boolean, Help: "False begins with the sidebar closed, and keeps figures and plots out of pictures."},
		Key{Name: "least_size", Type: Number, Max: frame.LargestLeastSize, Usual: [2]float64{0, 20}, Default: NumberValue(0), Help: "The fewest pixels across that a body is drawn, however small or far it is."},
	),
}

// Look returns the settings as the renderer takes them.
func (s Settings) Look() frame.Look {
	look := frame.Look{
		Shape:   frame.Shape(slices.Index(shapeWords, s.Get("look.shape").Text)),
		ColorBy: frame.ColorBy(max(0, slices.Index(colorByWords, s.Get(colorBySetting).Text))),
		Trails:  s.effective(Path{Name: "look.trails"}).Number,
		Grid:    s.Get("look.grid").Bool, Velocities: s.Get("look.velocities").Bool,
		NoFlashes: !s.effective(Path{Name: "look.flashes"}).Bool, NoPanels: !s.effective(Path{Name: "look.panels"}).Bool,
		LeastSize: s.Get("look.least_size").Number,
	}
	if sky := s.effective(Path{Name: "look.sky"}); !sky.Bool {
		look.Sky = cmp.Or(sky.Color, frame.Night)
	}
	if box := s.Get("look.box"); box.Bool {
		look.Box = frame.BoxShown
	} else if box.IsSet() {
		look.Box = frame.BoxHidden
	}
	return look
}

// ColorBy returns the word that says what colours show, which may name an attribute.
func (s Settings) ColorBy() string { return s[Path{Name: colorBySetting}].Text }

// IsOrthographic reports whether the camera has no perspective.
func (s Settings) IsOrthographic() bool { return s.effective(Path{Name: "camera.orthographic"}).Bool }
