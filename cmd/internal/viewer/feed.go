package viewer

import (
	"reflect"
	"slices"
	"time"

	"rubble/engine/frame"
)

// stallTime is how late a running scenario's frame may be before the window says so.
const stallTime = 1500 * time.Millisecond

// feed takes frames from the scenario, and keeps the latest.
type feed struct {
	link    *frame.Link
	frame   *frame.Frame // empty until one has come
	meter   meter
	choice  choice
	arrived time.Time
	started bool // a frame has come
	stalled bool
}

// take takes the latest frame. It reports whether there was one, and whether that calls for a new picture.
func (f *feed) take(now time.Time) (came, changed bool) {
	next := f.link.Take()
	if next == nil {
		return false, false
	}
	changed = !f.started || f.stalled || !alike(f.frame, next)
	if changed {
		f.meter.count(now, next)
	}
	f.link.Release(f.frame)
	f.frame, f.arrived, f.started, f.stalled = next, now, true, false
	f.choice.track(next)
	return true, changed
}

// send sends a command to the scenario.
func (f *feed) send(command frame.Command) {
	f.link.Send(command)
	f.choice.note(command, f.link.Count())
}

// watch reports whether frames have just stopped coming, and how soon to ask again.
func (f *feed) watch(now time.Time) (stopped bool, wake time.Duration) {
	if f.stalled || f.frame.Paused {
		return false, forever
	}
	if left := f.frame.Period + stallTime - now.Sub(f.arrived); left > 0 {
		return false, left
	}
	f.stalled = true
	return true, forever
}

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
		slices.Equal(a.Unsaved, b.Unsaved) && slices.Equal(a.HUD, b.HUD) &&
		a.Past.Equal(b.Past) && a.Preview.Equal(b.Preview) && reflect.DeepEqual(a.Energy, b.Energy) &&
		a.Sketch.Equal(b.Sketch) && slices.Equal(a.Labels, b.Labels) && slices.Equal(a.Ties, b.Ties) &&
		slices.Equal(a.Bodies, b.Bodies) && slices.Equal(a.Walls, b.Walls) && a.Label == b.Label &&
		reflect.DeepEqual(a.Stepping, b.Stepping) && a.Deadlock.At == b.Deadlock.At &&
		slices.EqualFunc(a.Copies, b.Copies, func(a, b frame.Frame) bool { return alike(&a, &b) })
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
