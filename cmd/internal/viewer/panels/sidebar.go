package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/render/canvas"
)

// laySidebar puts what the scenario itself declares first, and the engine's settings last and folded.
func (b *Board) laySidebar(r canvas.Rect) {
	b.Panel(r, 0, widget.Docked)
	b.Fill(r.CutLeft(1), widget.Rule)
	f := b.Frame
	b.Scroll("sidebar", r, func(room *canvas.Rect) {
		section := func(title string, folded bool, lay func(room *canvas.Rect)) {
			b.Section(room, widget.Section{Title: title, Folded: folded, Fixed: !b.live()}, lay)
		}
		if b.selected != 0 && b.live() {
			b.Section(room, widget.Section{Title: b.bodyTitle(), Tools: b.layBodyTools}, b.layBody)
		}
		if b.subject.isLesson {
			section("Lesson", false, b.layLesson)
		} else if len(f.Outcomes)+len(f.Caveats) > 0 {
			section("Outcomes", false, b.layOutcomes)
		}
		if len(f.Deadlock.Waits) > 0 {
			section("Deadlock", false, b.layDeadlock)
		}
		charts := len(chartsOf(f.Plots)) + len(f.Histograms)
		if !b.live() {
			if !b.subject.isLesson {
				section(f.Title, false, b.layFigures)
			}
			// Nobody can scroll a picture, so it shows the charts that fit.
			left := r.Bottom() - room.Y - dockHeadingHeight - 16
			if fit := min(charts, int(left/leastChart)); fit > 0 {
				section("Plots", false, func(room *canvas.Rect) { b.layCharts(room, fit, min(left/float64(fit), 1.6*usualChart)) })
			}
			return
		}
		own, settings := splitControls(b.controlsBesideLesson())
		b.layGroups(room, own, false)
		if charts > 0 {
			section("Plots", false, func(room *canvas.Rect) { b.layCharts(room, charts, usualChart) })
		}
		if f.Threads.Mode != "" {
			section("Energy and frame time", b.subject.isLesson, b.layEngineCharts)
			section("Figures", b.subject.isLesson, b.layFigures)
		}
		b.layGroups(room, settings, true)
	})
}
