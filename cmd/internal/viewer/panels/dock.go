package panels

import (
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// Dock is what lies under the scene.
type Dock uint8

// The docks.
const (
	NoDock Dock = iota
	Timeline
	Console
	Steps
)

const dockHeadingHeight = widget.RowHeight + 6

// dock shows one of its panels at a time, under a heading.
type dock struct {
	open     Dock
	timeline timeline
	console  console
	steps    steps
}

func newDock() dock {
	prompt := widget.Prompt{Hint: "Lua, run in the scenario: try stats() or help(). Tab completes a name"}
	return dock{timeline: timeline{span: usualSpan}, console: console{prompt: prompt}}
}

// reset arranges the dock for another scenario. A lesson begins with the timeline open.
func (d *dock) reset(isLesson bool) {
	d.timeline, d.steps = timeline{span: usualSpan}, steps{}
	if isLesson {
		d.open = Timeline
	} else if d.open != Console {
		d.open = NoDock
	}
}

// show opens a panel. The console opens ready for typing.
func (d *dock) show(u ui, panel Dock) {
	d.open = panel
	if panel == Console {
		u.Focus(d.console.field(u))
	}
}

// layTabs switches between the two views of the threads.
func (d *dock) layTabs(u ui, heading *canvas.Rect) {
	if u.LeftButton(heading, widget.Button{Text: "Timeline", On: d.open == Timeline, Tip: "What each thread does, over time (F3)"}) {
		d.open = Timeline
	}
	if u.LeftButton(heading, widget.Button{Text: "Steps", On: d.open == Steps, Tip: "Step threads by hand, or watch a failing order (F11)"}) {
		d.open = Steps
	}
	heading.CutLeft(gap)
}

// lay takes the open panel off the bottom of the free room.
func (d *dock) lay(u ui, free *canvas.Rect, f *frame.Frame) {
	share := 0.5
	if d.open == Steps {
		share = 0.58
	}
	panel := func(title string, height float64, lay func(u ui, heading, r canvas.Rect, f *frame.Frame)) {
		r := free.CutBottom(min(height, free.H*share))
		u.Panel(r, 0, widget.Docked)
		u.Within(r, func() {
			band := r.CutTop(dockHeadingHeight)
			u.Fill(band, widget.Band)
			heading := band.Inset(padding, 4)
			if u.live() && d.open != Console {
				d.layTabs(u, &heading)
			} else {
				heading.CutLeft(u.Label(heading, widget.Left, title, widget.Strong, widget.Bright) + 2*gap)
			}
			if u.live() && u.RightButton(&heading, widget.Button{Icon: widget.Cross, Tip: "Close"}) {
				d.open = NoDock
			}
			lay(u, heading, r, f)
		})
	}
	switch {
	case d.open == Timeline && (u.live() || free.H > 300 && free.W > 400):
		panel("Threads", d.timeline.height(u, free.W, f), d.timeline.lay)
	case d.open == Steps:
		panel("Steps", max(0.5*free.H, stepsHeight), d.steps.lay)
	case d.open == Console:
		panel("Console", max(0.3*free.H, 190), d.console.lay)
	}
}
