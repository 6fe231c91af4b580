// Package panels lays out all that a picture shows besides the scene, from nothing but the frame: a toolbar over
// the scene, a sidebar to its right, a time bar and a dock under it, and cards that float on it. It needs no GL.
//
// The Board decides which panels show, and where. A panel that remembers something is a struct, and any other is a
// function. Each gets the widgets, its room and what it shows as arguments, and none can reach the Board.
package panels

import (
	"slices"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render"
	"rubble/engine/render/canvas"
)

const (
	gap     = widget.Gap
	padding = widget.Padding
)

// Content is what the panels show.
type Content struct {
	Frame    *frame.Frame
	Legend   render.Legend
	Fps      float64  // 0 if it is not known
	Timings  *Timings // averages to show in place of the frame's own
	Stalled  bool     // frames have stopped coming
	Flying   bool
	Question *Question // or nil
}

// ui is the widgets that a panel draws with, and where it sends commands.
type ui struct {
	*widget.UI
	send func(frame.Command) // nil for a picture that nobody can touch
}

func (u ui) live() bool { return u.send != nil }

// Board is the panels of one picture, and how the user has arranged them.
type Board struct {
	ui
	Scene   canvas.Rect   // what the docked panels leave, as of the last Lay
	Panes   []canvas.Rect // the Scene, or a part of it for each run of a comparison
	Bare    bool          // the user has hidden the panels
	Dialogs Dialogs
	Notices Notices

	toggleFlying func()
	subject      subject
	speed        speed
	sidebar      sidebar
	dock         dock
	timeBar      timeBar
	inspector    inspector
	deadlock     deadlockCard
}

// subject tells scenarios apart.
type subject struct {
	opened   int
	isLesson bool
}

// New returns the panels of a window, which they act on through two functions.
func New(send func(frame.Command), toggleFlying func(), keys []KeyGroup) *Board {
	return &Board{ui: ui{widget.New(canvas.New()), send}, toggleFlying: toggleFlying, Dialogs: Dialogs{keys: keys}, dock: newDock()}
}

// NewReadOnly returns panels that leave out whatever is there to be touched.
func NewReadOnly() *Board { return New(nil, nil, nil) }

// Lay draws the panels on a canvas that has been begun, and lets them answer an event.
func (b *Board) Lay(c Content, event widget.Event) {
	if now := (subject{c.Frame.Opened, isLesson(c.Frame)}); now != b.subject {
		b.subject, b.deadlock = now, deadlockCard{}
		b.sidebar.reset(b.ui)
		b.dock.reset(now.isLesson)
	}
	b.inspector.track(c.Frame.Selected.ID, b.Pointer, b.Scene)
	b.sidebar.lesson.note(c.Frame)
	b.sidebar.openByDefault(b.ui, c.Frame)
	b.Pass(event, func() {
		switch {
		case c.Question != nil:
			b.Inert(func() { b.layPanels(c) })
			c.Question.lay(b.ui, c.Frame)
		case b.Dialogs.open == NoDialog:
			b.layPanels(c)
		default:
			b.Inert(func() { b.layPanels(c) })
			b.Dialogs.lay(b.ui, c.Frame)
		}
	})
}

// layPanels lays out the panels and, over all but the toolbar, a lesson's page if one is open.
func (b *Board) layPanels(c Content) {
	free := b.Bounds()
	if !b.Bare && b.live() && free.H > 4*toolbarHeight {
		layToolbar(b.ui, free.CutTop(toolbarHeight), c, &b.speed, func() { b.Dialogs.Toggle(Picker) }, b.toggles(c.Flying))
	}
	if lesson := &b.sidebar.lesson; b.live() && lesson.fillsWindow(c.Frame) {
		b.Inert(func() { b.layRoundScene(free, c) })
		lesson.layPage(b.ui, free, c.Frame)
		return
	}
	b.layRoundScene(free, c)
}

func (b *Board) layRoundScene(free canvas.Rect, c Content) {
	if !b.Bare {
		b.sidebar.lay(b.ui, &free, c)
		b.dock.lay(b.ui, &free, c.Frame)
		b.timeBar.lay(b.ui, &free, c.Frame, &b.sidebar.charts.noGhosts)
	}
	b.Scene, b.Panes = free, layPanes(b.ui, free, c.Frame)
	free.CutTop(b.Panes[0].Y - free.Y)
	b.Within(free, func() { b.layCards(free.Inset(gap, gap), c) })
}

// toggles returns the buttons at the right of the toolbar, from the right.
func (b *Board) toggles(flying bool) []toggle {
	threads := Timeline
	if b.dock.open == Steps {
		threads = Steps
	}
	return []toggle{
		{"?", "List the keys (F1)", false, func() { b.Dialogs.Toggle(Help) }},
		{"Sidebar", "Controls, plots and figures (Ctrl+B)", b.sidebar.open, b.ToggleSidebar},
		{"Console", "What the script prints, and a Lua prompt (` or Ctrl+K)", b.dock.open == Console, func() { b.ToggleDock(Console) }},
		{"Threads", "What each thread does, over time (F3) or step by step (F11)", b.dock.open == threads, func() { b.ToggleDock(threads) }},
		{"Fly", "Fly the camera with W, A, S, D, Q and E (F4)", flying, b.toggleFlying},
	}
}

// layCards lays out what floats on the scene. Each card takes its room from what is free, the most urgent first.
func (b *Board) layCards(free canvas.Rect, c Content) {
	u, f := b.ui, c.Frame
	if f.Error != "" {
		layError(u, &free, f.Error)
	}
	if f.Preview.Doubt {
		layPill(u, &free, f.Preview.Status, widget.Rose)
	} else if f.Preview.Status != "" {
		layPill(u, &free, f.Preview.Status, aheadInk)
	}
	b.Notices.lay(u, &free)
	if c.Flying {
		layPill(u, &free, flyingAdvice, widget.Accent)
	}
	if !b.Bare && b.sidebar.charts.layLarge(u, free, f) {
		return
	}
	left, right := free, free
	keepClearOf := func(card canvas.Rect) {
		if card.W > 0 && card.X == free.X {
			left.CutLeft(card.W + gap)
		} else if card.W > 0 {
			left.W = min(left.W, card.X-gap-left.X)
		}
	}
	keepClearOf(layBadge(u, &right, f.Paused, c.Stalled))
	standIn := !b.Bare && !b.sidebar.open // cards stand in for the sidebar's sections
	if standIn {
		keepClearOf(b.deadlock.lay(u, &right, f))
	}
	if !b.Bare {
		keepClearOf(b.inspector.layCard(u, right, f))
		layLegend(u, &left, &c.Legend)
	}
	if standIn && !b.live() && !f.Look.NoPanels {
		layFiguresCard(u, &left, c)
	}
	layHUD(u, left.Intersect(b.Panes[0].Inset(gap, gap)), f.HUD)
}

// PaneAt returns the index of the pane that holds a point, or 0.
func (b *Board) PaneAt(p canvas.Point) int {
	return max(slices.IndexFunc(b.Panes, func(pane canvas.Rect) bool { return pane.Holds(p) }), 0)
}

// HidesGhosts reports whether the user has switched them off.
func (b *Board) HidesGhosts() bool { return b.sidebar.charts.noGhosts }

// ShrinkChart reports whether there was an enlarged chart to put away.
func (b *Board) ShrinkChart() bool {
	shown := b.sidebar.charts.large != ""
	b.sidebar.charts.large = ""
	return shown
}

// CloseExplanation reports whether a lesson's explanation was there to put away.
func (b *Board) CloseExplanation() bool {
	shown := b.sidebar.lesson.explaining
	b.sidebar.lesson.explaining = false
	return shown
}

// Hasten multiplies the speed of play.
func (b *Board) Hasten(f *frame.Frame, factor float64) { b.speed.multiply(b.ui, f, factor) }

// ToggleSidebar opens or closes the sidebar.
func (b *Board) ToggleSidebar() {
	b.sidebar.choose(b.Bare || !b.sidebar.open)
	b.Bare = false
}

// ToggleDock opens a dock in place of any other, or closes it.
func (b *Board) ToggleDock(dock Dock) {
	if b.dock.open == dock && !b.Bare {
		dock = NoDock
	} else {
		b.Bare = false
		b.Dialogs.Close()
	}
	b.dock.show(b.ui, dock)
}

// ToggleFrozen stops the timeline for a closer look, or lets it go on. The run does not stop.
func (b *Board) ToggleFrozen() {
	if b.dock.open != Timeline || b.Bare {
		b.ToggleDock(Timeline)
	}
	b.dock.timeline.toggleFrozen()
}
