package viewer

import (
	"time"

	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
)

const (
	// readingTime is how long a figure stays on screen; one that changed every frame could not be read.
	readingTime = 400 * time.Millisecond
	// mostIntervals bounds the memory of a window that is left open: about 18 minutes at 60 pictures a second.
	mostIntervals = 1 << 16
)

// meter times the pictures of a running scenario, and averages its figures for reading.
type meter struct {
	fps   float64 // 0 until it is known
	shown panels.Timings

	last, since time.Time // the last picture, and the start of the average
	pictures    int
	sum         panels.Timings
	intervals   []float64 // milliseconds between pictures, oldest first
}

// count notes that a frame goes on screen.
func (m *meter) count(now time.Time, f *frame.Frame) {
	if f.Paused {
		m.rest()
	}
	latest := panels.TimingsOf(f)
	if m.fps == 0 {
		m.shown = latest
	}
	switch {
	case f.Paused:
	case m.last.IsZero():
		m.last, m.since = now, now
	default:
		kept := m.intervals[max(len(m.intervals)+1-mostIntervals, 0):]
		m.intervals = append(kept, float64(now.Sub(m.last))/float64(time.Millisecond))
		m.last = now
		m.average(now, latest)
	}
}

// rest stops the clock, so that a pause is not taken for a slow picture.
func (m *meter) rest() { m.last, m.fps, m.pictures, m.sum = time.Time{}, 0, 0, panels.Timings{} }

func (m *meter) average(now time.Time, latest panels.Timings) {
	m.pictures++
	m.sum = panels.Timings{Step: m.sum.Step + latest.Step, Collisions: m.sum.Collisions + latest.Collisions, Movement: m.sum.Movement + latest.Movement}
	if span := now.Sub(m.since); span >= readingTime {
		count := float64(m.pictures)
		m.fps = count / span.Seconds()
		m.shown = panels.Timings{Step: m.sum.Step / count, Collisions: m.sum.Collisions / count, Movement: m.sum.Movement / count}
		m.since, m.pictures, m.sum = now, 0, panels.Timings{}
	}
}
