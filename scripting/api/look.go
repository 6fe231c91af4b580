package api

import "rubble/engine/frame"

const rocksWord, spheresWord = "rocks", "spheres"

var lookEntries = []Entry{
	setting("look", "How the bodies are drawn.",
		words("shape", "Rough rocks or smooth spheres; they collide as spheres either way.", rocksWord, spheresWord),
		Key{Name: "color_by", Type: String, Refused: true, Help: "What a body's colour shows."},
		Key{Name: "trails", Type: Boolean, Refused: true, Help: "Draws where the bodies have been."},
		Key{Name: "box", Type: Boolean, Refused: true, Help: "Draws the world's box."},
		Key{Name: "grid", Type: Boolean, Refused: true, Help: "Draws the search's grid."},
		Key{Name: "velocities", Type: Boolean, Refused: true, Help: "Draws each body's velocity."},
	),
}

// Look returns the settings as the renderer takes them.
func (s Settings) Look() frame.Look {
	if s.Get("look.shape").Text == spheresWord {
		return frame.Look{Shape: frame.Spheres}
	}
	return frame.Look{Shape: frame.Rocks}
}
