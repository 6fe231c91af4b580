// Package widget is a small immediate-mode interface: one pass over the widgets both draws them and lets them
// answer one event. A widget that must be remembered between passes has a name, which must be unique.
// It needs no GL, and nothing in it is safe for concurrent use.
package widget

import (
	"slices"

	"rubble/engine/render/canvas"
)

// Event is what a pass answers. The zero value is a pass that only draws.
type Event struct {
	Press, Release bool    // of the left button
	Wheel          float64 // notches, away from the user
}

// Nowhere is a place for a pointer that is not over the widgets.
var Nowhere = canvas.Point{X: -1e9, Y: -1e9}

// UI is a canvas with widgets on it, and what they remember.
type UI struct {
	*canvas.Canvas
	Pointer   canvas.Point
	Clipboard Clipboard

	event     Event
	reach     canvas.Rect   // outside it, the widgets being laid out ignore the pointer
	covered   []canvas.Rect // by panels, in the last pass
	held      string        // the widget that the button went down on
	grabbedAt float64       // where on it
	slid      float64       // the value of a held slider
	entry     *entry        // the field that has the keyboard
	scrolls   map[string]*scroll
	flipped   map[string]bool // sections and lists that are not as they began
	tip       tip
}

// Clipboard is the desktop's.
type Clipboard interface {
	GetClipboardString() string
	SetClipboardString(text string)
}

// New returns an interface without widgets.
func New(c *canvas.Canvas) *UI {
	return &UI{Canvas: c, Pointer: Nowhere, scrolls: map[string]*scroll{}, flipped: map[string]bool{}}
}

// Pass has lay go over the widgets.
func (u *UI) Pass(event Event, lay func()) {
	if event.Press && u.entry != nil && !u.entry.box.Holds(u.Pointer) {
		u.leaveField()
	}
	u.event, u.reach, u.covered, u.tip = event, u.Bounds(), u.covered[:0], tip{}
	if u.entry != nil {
		u.entry.seen = false
	}
	lay()
	if u.entry != nil && !u.entry.seen {
		u.entry = nil
	}
	if event.Release {
		u.held = ""
	}
	u.drawTip()
}

// Panel paints a background that keeps the pointer from what lies under it.
func (u *UI) Panel(r canvas.Rect, rounding float64, paint canvas.Color) {
	u.FillRounded(r, rounding, paint)
	u.covered = append(u.covered, r)
}

// HasPointer reports whether the pointer is over a panel, or holds a widget.
func (u *UI) HasPointer() bool {
	return u.held != "" || slices.ContainsFunc(u.covered, func(r canvas.Rect) bool { return r.Holds(u.Pointer) })
}

// Holding reports whether a widget is being dragged.
func (u *UI) Holding() bool { return u.held != "" }

// LetGo ends a drag.
func (u *UI) LetGo() { u.held = "" }

// Within shows only what lay puts inside a rectangle, and lets only that respond to the pointer.
func (u *UI) Within(r canvas.Rect, lay func()) {
	outer := u.reach
	u.reach = outer.Intersect(r)
	u.Clip(r, lay)
	u.reach = outer
}

// Inert draws widgets that ignore the pointer.
func (u *UI) Inert(lay func()) {
	outer := u.reach
	u.reach = canvas.Rect{}
	lay()
	u.reach = outer
}

// Measure returns the height that lay would take off a room of some width.
func (u *UI) Measure(width float64, lay func(room *canvas.Rect)) float64 {
	room := canvas.Rect{W: width}
	u.Inert(func() { u.DryRun(func() { lay(&room) }) })
	return room.Y
}

// Over reports whether the pointer is free and in a rectangle.
func (u *UI) Over(r canvas.Rect) bool {
	return u.held == "" && r.Holds(u.Pointer) && u.reach.Holds(u.Pointer)
}

// Pressed reports whether the button went down in a rectangle. Only the first widget to ask gets the press.
func (u *UI) Pressed(r canvas.Rect) bool {
	if !u.event.Press || !u.Over(r) {
		return false
	}
	u.event.Press = false
	return true
}

// Wheel returns the notches turned over a rectangle. Only the first widget to ask gets them.
func (u *UI) Wheel(r canvas.Rect) (notches float64) {
	if u.Over(r) {
		notches, u.event.Wheel = u.event.Wheel, 0
	}
	return notches
}

// Drag reports whether the button went down in a rectangle and is down still, and whether it did so just now.
func (u *UI) Drag(name string, r canvas.Rect) (held, began bool) {
	began = u.Pressed(r)
	if began {
		u.held = name
	}
	return u.held == name, began
}
