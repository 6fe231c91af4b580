package viewer

import (
	"reflect"
	"slices"

	"rubble/engine/frame"
)

// alike reports whether two frames make the same picture. A running scenario's differ in their numbers,
// so only a paused one's plots and bodies are ever compared.
func alike(a, b *frame.Frame) bool {
	return a.Number == b.Number && a.Time == b.Time && a.Hits == b.Hits &&
		a.Paused == b.Paused && a.Error == b.Error && a.Reloads == b.Reloads && a.Title == b.Title &&
		a.Space == b.Space && a.Threads == b.Threads && a.Look == b.Look &&
		a.Camera == b.Camera && a.CameraEdits == b.CameraEdits && a.StepMs == b.StepMs &&
		a.Collisions == b.Collisions && a.Movement == b.Movement && a.Races == b.Races &&
		a.Selected == b.Selected && a.TimeScale == b.TimeScale && a.Opened == b.Opened &&
		lastSerial(a.Console) == lastSerial(b.Console) && slices.EqualFunc(a.Controls, b.Controls, tunedAlike) &&
		reflect.DeepEqual(a.Plots, b.Plots) && reflect.DeepEqual(a.Histograms, b.Histograms) &&
		reflect.DeepEqual(a.Lesson, b.Lesson) && slices.Equal(a.Outcomes, b.Outcomes) && slices.Equal(a.Caveats, b.Caveats) &&
		slices.Equal(a.HUD, b.HUD) && slices.Equal(a.Bodies, b.Bodies)
}

func lastSerial(lines []frame.Line) uint64 {
	if len(lines) == 0 {
		return 0
	}
	return lines[len(lines)-1].Serial
}

func tunedAlike(a, b frame.Control) bool {
	return a.Name == b.Name && a.Value == b.Value && a.Tuned == b.Tuned
}
