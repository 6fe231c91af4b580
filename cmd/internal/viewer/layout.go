package viewer

import (
	"cmp"
	"math"
	"time"

	"rubble/cmd/internal/viewer/panels"
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/camera"
)

const (
	// panelPeriod is how long the panels may lag behind the frames. They answer the user at once.
	panelPeriod = 70 * time.Millisecond
	// narrowest is the shape of picture, width over height, that a scenario's camera is taken to be set up for.
	narrowest = 4.0 / 3
)

// surface is a size in pixels, and the pixels to a point.
type surface struct {
	width, height int
	scale         float64
}

// layout knows when the panels need to be drawn again. In between, pictures reuse them.
type layout struct {
	surface
	laid    time.Time
	touched bool // by the user
	dated   bool // by a frame
}

// panelScale follows the desktop's scale, and grows with a large window such as a projector's. It never makes
// the panels larger than those of a window of 640x400 points.
func panelScale(width, height int, desktop float64, magnified int) float64 {
	fitting := func(wide, high float64) float64 { return min(float64(width)/wide, float64(height)/high) }
	scale := max(min(desktop, 8), 1, math.Floor(4*fitting(1500, 840))/4) * math.Pow(1.125, float64(magnified))
	return min(scale, max(fitting(640, 400), 1))
}

// magnify makes the panels larger or smaller by so many steps.
func (s *stage) magnify(steps int) { s.magnified = min(max(s.magnified+steps, -2), 6) }

func (s *stage) fit(to surface) {
	if to != s.layout.surface {
		s.layout.surface, s.layout.touched = to, true
		s.board.Begin(to.width, to.height, to.scale)
		s.offer(widget.Event{})
	}
}

// panelsDue reports whether the panels are to be drawn now, and how soon to ask again.
func (s *stage) panelsDue(now time.Time) (due bool, wake time.Duration) {
	due, expiry := s.board.Age(s.Frame, now)
	if wake = forever; !expiry.IsZero() {
		wake = expiry.Sub(now)
	}
	early := panelPeriod - now.Sub(s.layout.laid)
	if due = due || s.layout.touched || s.layout.dated && early <= 0; !due && s.layout.dated {
		// While frames flow the next one brings the panels along, and saves a picture for them alone.
		wake = min(wake, early+panelPeriod)
	}
	return due, wake
}

func (s *stage) layPanels(now time.Time) {
	s.layout.laid, s.layout.touched, s.layout.dated, s.stale = now, false, false, true
	s.board.Begin(s.layout.width, s.layout.height, s.layout.scale)
	s.board.Lay(s.Sight, widget.Event{})
}

// offer lets the panels answer an event at once, so that none is lost between two pictures.
func (s *stage) offer(event widget.Event) {
	s.board.Rehearse(func() { s.board.Lay(s.Sight, event) })
	s.layout.touched = true
}

// lensFor widens a camera's view where the panels leave the scene a narrow place, so that its sides stay in sight.
func lensFor(eye camera.Camera, board *panels.Board) camera.Camera {
	if aspect := board.Scene.W / board.Scene.H; aspect > 0 && aspect < narrowest {
		half := math.Tan(cmp.Or(eye.Fov, camera.DefaultFov)*math.Pi/360) * narrowest / max(aspect, 0.75)
		eye.Fov = math.Atan(half) * 360 / math.Pi
	}
	return eye
}
