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

func (b *Board) layFigures(room *canvas.Rect) {
	for _, figure := range figuresOf(b.Sight) {
		b.Figure(room, figure.label, figure.value, widget.Bright)
	}
}

// figuresOf leaves out the kinds of race that have not happened.
func figuresOf(s Sight) []figure {
	f, times := s.Frame, TimingsOf(s.Frame)
	if s.Timings != nil {
		times = *s.Timings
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

// clock writes a time, in whatever unit, so that each step shows, as far as six digits go.
func clock(time, dt float64) string { return widget.Rounded(time, max(dt, time/1e5), max(time, dt)) }

func count(n uint64) string { return widget.Grouped(strconv.FormatUint(n, 10)) }
