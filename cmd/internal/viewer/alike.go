package viewer

import (
	"slices"

	"rubble/engine/frame"
)

// alike reports whether two frames make the same picture. A running scenario's differ in their numbers,
// so only a paused one's bodies are ever compared.
func alike(a, b *frame.Frame) bool {
	return a.Number == b.Number && a.Time == b.Time && a.Hits == b.Hits &&
		a.Paused == b.Paused && a.Error == b.Error && a.Reloads == b.Reloads && a.Title == b.Title &&
		a.Space == b.Space && a.Threads == b.Threads && a.Look == b.Look &&
		a.Camera == b.Camera && a.CameraEdits == b.CameraEdits && timingsOf(a) == timingsOf(b) &&
		slices.Equal(a.HUD, b.HUD) && slices.Equal(a.Bodies, b.Bodies)
}
