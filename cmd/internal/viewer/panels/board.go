// Package panels lays out all that a picture shows besides the scene, from nothing but the frame: a toolbar over
// the scene, a sidebar to its right, a dock under it, and cards that float on it. It needs no GL.
package panels

import (
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

const (
	gap     = widget.Gap
	padding = widget.Padding
	// roomyWidth is the least width, in points, at which the sidebar is open at first.
	roomyWidth = 720
)

// Sight is what the panels tell of.
type Sight struct {
	Frame   *frame.Frame
	Legend  render.Legend
	Fps     float64  // 0 if it is not known
	Timings *Timings // averages to show in place of the frame's own
	Stalled bool     // frames have stopped coming
	Flying  bool
}

// Host is the window that a board acts through.
type Host interface {
	Send(frame.Command)
	ToggleFlying()
}

// Board is the panels of one picture, and how the user has arranged them.
type Board struct {
	*widget.UI
	Scene canvas.Rect // what the docked panels leave, as of the last Lay
	Bare  bool        // the user has hidden the panels

	Sight
	host       Host // nil for a picture that nobody can touch
	keys       []KeyGroup
	dialog     Dialog
	dock       Dock
	sidebar    *bool // nil until the user has opened or closed it
	explained  bool
	subject    subject
	selected   world.ID
	inspectLow bool // the selected body's card is at the bottom
	timeline   timeline
	console    console
	notices    notices
	dismissed  time.Duration // the time of a deadlock whose card the user has closed
	points     []canvas.Point
}

// subject tells scenarios apart.
type subject struct {
	opened   int
	isLesson bool
}

// New returns the panels of a window.
func New(host Host, keys []KeyGroup) *Board {
	b := &Board{UI: widget.New(canvas.New()), host: host, keys: keys, timeline: timeline{span: usualSpan}}
	b.console.prompt.Hint = "Lua, run in the scenario: try stats()"
	return b
}

// NewReadOnly returns panels that leave out whatever is there to be touched.
func NewReadOnly() *Board { return New(nil, nil) }

func (b *Board) live() bool { return b.host != nil }

// Lay draws the panels on a canvas that has been begun, and lets them answer an event.
func (b *Board) Lay(sight Sight, event widget.Event) {
	b.Sight = sight
	b.meetSubject()
	b.meetSelection()
	b.Pass(event, func() {
		if b.dialog == NoDialog {
			b.layPanels()
		} else {
			b.Inert(b.layPanels)
			b.layDialog()
		}
	})
}

// meetSubject arranges the panels for a scenario that is new to them.
func (b *Board) meetSubject() {
	now := subject{b.Frame.Opened, b.Frame.Lesson.Title != ""}
	if now == b.subject {
		return
	}
	b.subject, b.explained, b.dismissed, b.timeline = now, false, 0, timeline{span: usualSpan}
	b.Rewind("sidebar")
	if now.isLesson {
		b.dock = Timeline
	} else if b.dock == Timeline {
		b.dock = NoDock
	}
}

func (b *Board) layPanels() {
	free := b.Bounds()
	if !b.Bare {
		if b.live() && free.H > 4*toolbarHeight {
			b.layToolbar(free.CutTop(toolbarHeight))
		}
		if b.showsSidebar() {
			b.laySidebar(free.CutRight(min(max(0.24*free.W, 264), 340, 0.6*free.W)))
		}
		b.layDock(&free)
	}
	b.Scene = free
	b.Within(free, func() { b.layCards(free.Inset(gap, gap)) })
}

func (b *Board) showsSidebar() bool {
	if b.sidebar != nil {
		return *b.sidebar
	}
	f := b.Frame
	return b.Bounds().W >= roomyWidth && (b.live() || b.subject.isLesson || len(f.Plots)+len(f.Histograms)+len(f.Outcomes) > 0)
}

// ToggleSidebar opens or closes the sidebar.
func (b *Board) ToggleSidebar() { b.sidebar, b.Bare = new(b.Bare || !b.showsSidebar()), false }

// Dock is what lies under the scene.
type Dock uint8

// The docks.
const (
	NoDock Dock = iota
	Timeline
	Console
)

// ToggleDock opens a dock in place of any other, or closes it. The console opens ready for typing.
func (b *Board) ToggleDock(dock Dock) {
	if b.dock == dock && !b.Bare {
		b.dock = NoDock
		return
	}
	if b.dock, b.Bare, b.dialog = dock, false, NoDialog; dock == Console {
		b.Focus(b.promptField())
	}
}

func (b *Board) layDock(free *canvas.Rect) {
	take := func(height float64) canvas.Rect {
		r := free.CutBottom(min(height, free.H/2))
		b.Panel(r, 0, widget.Docked)
		return r
	}
	switch {
	case b.dock == Timeline && (b.live() || free.H > 300 && free.W > 400):
		r := take(b.timelineHeight(free.W))
		b.Within(r, func() { b.layTimeline(r) })
	case b.dock == Console:
		r := take(max(0.3*free.H, 190))
		b.Within(r, func() { b.layConsole(r) })
	}
}

// dockHeading takes a dock's heading off its top, and returns the room in it beside the title.
func (b *Board) dockHeading(r *canvas.Rect, title string) canvas.Rect {
	band := r.CutTop(dockHeadingHeight)
	b.Fill(band, widget.Band)
	row := band.Inset(padding, 4)
	row.CutLeft(b.Label(row, widget.Left, title, widget.Strong, widget.Bright) + 2*gap)
	if b.live() && b.RightButton(&row, widget.Button{Icon: widget.Cross, Tip: "Close"}) {
		b.dock = NoDock
	}
	return row
}

const dockHeadingHeight = widget.RowHeight + 6
