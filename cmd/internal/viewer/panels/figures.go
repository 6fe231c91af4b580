package panels

import (
	"fmt"
	"strconv"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// Timings are a frame's durations, in milliseconds.
type Timings struct{ Step, Collisions, Movement float64 }

// TimingsOf returns those of one frame.
func TimingsOf(f *frame.Frame) Timings {
	return Timings{Step: f.StepMs, Collisions: f.Collisions.PassMs, Movement: f.Movement.PassMs}
}

type figure struct{ label, value string }

func layFigures(u ui, room *canvas.Rect, c Content) {
	for _, figure := range figuresOf(c) {
		u.Figure(room, figure.label, figure.value, widget.Bright)
	}
}

// layFiguresCard stands in for the toolbar in a picture. It is left out where it would crowd the scene.
func layFiguresCard(u ui, free *canvas.Rect, c Content) {
	figures := func(room *canvas.Rect) { layFigures(u, room, c) }
	height := u.Measure(cardWidth-2*padding, figures) + widget.RowHeight + 2*gap
	if c.Frame.Threads.Mode == "" || free.W < 1.7*cardWidth || free.H < height {
		return
	}
	card := free.CutTop(height)
	card.W = cardWidth
	free.CutTop(gap)
	u.Panel(card, widget.Rounding, widget.Floating)
	room := card.Inset(padding, gap-2)
	u.Label(room.CutTop(widget.RowHeight), widget.Left, c.Frame.Title, widget.Heading, widget.Bright)
	room.CutTop(2)
	figures(&room)
}

// figuresOf leaves out the kinds of race that have not happened.
func figuresOf(c Content) []figure {
	f, times := c.Frame, TimingsOf(c.Frame)
	if c.Timings != nil {
		times = *c.Timings
	}
	figures := []figure{
		{"bodies", count(uint64(len(f.Bodies)))},
		{"hits", count(f.Hits)},
		{"time", clock(f.Time, f.Space.Dt)},
		{"threads", threading(f.Threads)},
		{"step", milliseconds(times.Step)},
		{passLabel("collision", f.Threads.Collisions), milliseconds(times.Collisions)},
		{passLabel("movement", f.Threads.Movement), milliseconds(times.Movement)},
	}
	add := func(label string, n uint64) {
		if n > 0 {
			figures = append(figures, figure{label, count(n)})
		}
	}
	add("lost signals", f.Collisions.LostSignals+f.Movement.LostSignals)
	add("torn reads", f.Races.TornReads)
	add("lost updates", f.Races.LostUpdates)
	add("lock waits", f.Races.LockWaits)
	add("deadlocks", f.Races.Deadlocks)
	add("missed hits", f.Races.MissedHits)
	return figures
}

func threading(threads world.Threads) string {
	if size := threads.TeamSize(); size > 1 && threads.Mode != world.Inline {
		return fmt.Sprintf("%s × %d", threads.Mode, size)
	}
	return string(threads.Mode)
}

// passLabel adds how often a throttled worker is signalled.
func passLabel(name string, worker world.Worker) string {
	if worker.Skip > 0 {
		return fmt.Sprintf("%s pass, 1 in %d", name, worker.Skip+1)
	}
	return name + " pass"
}

func milliseconds(ms float64) string {
	switch {
	case ms >= 100:
		return fmt.Sprintf("%.0f ms", ms)
	case ms < 0.1:
		return fmt.Sprintf("%.3f ms", ms)
	}
	return fmt.Sprintf("%.2f ms", ms)
}

// clock writes a time with enough digits to show one step, and six at most.
func clock(time, dt float64) string { return widget.Rounded(time, max(dt, time/1e5), max(time, dt)) }

func count(n uint64) string { return widget.Grouped(strconv.FormatUint(n, 10)) }
