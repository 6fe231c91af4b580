package viewer

import (
	"math"
	"time"
)

// panelPeriod is how long the panels may lag behind the frames. They answer the user at once.
const panelPeriod = 70 * time.Millisecond

// surface is a size in pixels, and the pixels to a point.
type surface struct {
	width, height int
	scale         float64
}

// layout knows the size of the panels, and when they need to be drawn again.
// In between, pictures reuse them.
type layout struct {
	surface
	magnified int // steps by which the user has enlarged them
	laid      time.Time
	touched   bool // the user has changed them since they were laid
	dated     bool // a new frame has changed them
}

// panelScale follows the desktop's scale, and grows with a large window such as a projector's. It never makes
// the panels larger than those of a window of 640x400 points.
func panelScale(width, height int, desktop float64, magnified int) float64 {
	fitting := func(wide, high float64) float64 { return min(float64(width)/wide, float64(height)/high) }
	scale := max(min(desktop, 8), 1, math.Floor(4*fitting(1500, 840))/4) * math.Pow(1.125, float64(magnified))
	return min(scale, max(fitting(640, 400), 1))
}

// magnify makes the panels larger or smaller by so many steps.
func (l *layout) magnify(steps int) { l.magnified = min(max(l.magnified+steps, -2), 6) }

// due reports whether the panels are to be drawn now, and how soon to ask again.
func (l *layout) due(now time.Time) (due bool, wake time.Duration) {
	early := panelPeriod - now.Sub(l.laid)
	due = l.touched || l.dated && early <= 0
	if due || !l.dated {
		return due, forever
	}
	// Waiting a period longer lets the next frame's picture include the panels, instead of drawing one for them alone.
	return false, early + panelPeriod
}
