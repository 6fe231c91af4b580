package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// roomyWidth is the least width, in points, at which the sidebar is open at first.
const roomyWidth = 720

// sidebar is the column of sections to the right of the scene.
type sidebar struct {
	open     bool
	chosen   bool // the user has opened or closed it
	lesson   lessonPanel
	charts   charts
	comparer comparer
}

func (s *sidebar) choose(open bool) { s.open, s.chosen = open, true }

// openByDefault opens the sidebar if there is room and something to show, unless the user has chosen.
func (s *sidebar) openByDefault(u ui, f *frame.Frame) {
	if !s.chosen {
		s.open = u.Bounds().W >= roomyWidth && !f.Look.NoPanels &&
			(u.live() || isLesson(f) || len(f.Plots)+len(f.Histograms)+len(f.Outcomes) > 0)
	}
}

// reset arranges the sidebar for another scenario.
func (s *sidebar) reset(u ui) {
	s.lesson, s.charts.large, s.comparer = lessonPanel{}, "", comparer{}
	u.Rewind("sidebar")
}

// lay takes the sidebar off the right of the free room, if it is open. What the scenario itself declares comes
// first, and the engine's settings come last and folded.
func (s *sidebar) lay(u ui, free *canvas.Rect, c Content) {
	if !s.open {
		return
	}
	f, r := c.Frame, free.CutRight(min(max(0.24*free.W, 264), 340, 0.6*free.W))
	u.Panel(r, 0, widget.Docked)
	u.Fill(r.CutLeft(1), widget.Rule)
	u.Scroll("sidebar", r, func(room *canvas.Rect) {
		section := func(title string, folded bool, lay func(u ui, room *canvas.Rect, f *frame.Frame)) {
			heading := widget.Section{Title: title, Folded: folded, Fixed: !u.live()}
			u.Section(room, heading, func(room *canvas.Rect) { lay(u, room, f) })
		}
		figures := func(u ui, room *canvas.Rect, _ *frame.Frame) { layFigures(u, room, c) }
		plots := func(count int, height float64) {
			if count > 0 {
				section("Plots", false, func(u ui, room *canvas.Rect, f *frame.Frame) { s.charts.layFirst(u, room, f, count, height) })
			}
		}
		if isLesson(f) {
			section("Lesson", false, s.lesson.lay)
		}
		outcomes := func() {
			if !isLesson(f) && len(f.Outcomes)+len(f.Caveats) > 0 {
				section("Outcomes", false, layOutcomes)
			}
		}
		if len(f.Deadlock.Waits) > 0 {
			section("Deadlock", false, layDeadlock)
		}
		count := len(s.charts.scriptViews(f))
		if !u.live() {
			outcomes()
			if !isLesson(f) {
				section(f.Title, false, figures)
			}
			// Nobody can scroll a picture, so it shows the charts that fit.
			left := r.Bottom() - room.Y - dockHeadingHeight - 16
			count = min(count, int(left/leastChart))
			plots(count, min(left/float64(count), 1.6*usualChart))
			return
		}
		own, settings := splitControls(controlsBesideLesson(f))
		layGroups(u, room, own, f, &s.comparer)
		plots(count, usualChart)
		outcomes()
		if f.Threads.Mode != "" {
			section("Energy", count > 0 || isLesson(f), s.charts.layEnergy)
			section("Frame time and passes", !isLesson(f), func(u ui, room *canvas.Rect, f *frame.Frame) {
				s.charts.layFrameTime(u, room, f)
				figures(u, room, f)
			})
		}
		layGroups(u, room, settings, f, nil)
	})
}
