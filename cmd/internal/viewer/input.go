package viewer

import (
	"math"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// button is a mouse button, numbered as GLFW does. The right and the middle one follow.
type button int

const leftButton button = 0

const zoomPerNotch = 0.88

// pointer is the mouse, in the window's own units, which on a dense screen may be several pixels.
type pointer struct {
	x, y          float64
	width, height int // of the window
	pane          int // that it is over, or where its drag began
}

// place returns where the pointer is among the panels.
func (c *controller) place() canvas.Point {
	p, bounds := &c.pointer, c.board.Bounds()
	return canvas.Point{X: (p.x + 0.5) * bounds.W / float64(max(p.width, 1)), Y: (p.y + 0.5) * bounds.H / float64(max(p.height, 1))}
}

func (c *controller) resize(width, height int) { c.pointer.width, c.pointer.height = width, height }

func (c *controller) viewport() viewport {
	return viewport{c.rig.camera, c.board.Panes[min(c.pointer.pane, len(c.board.Panes)-1)]}
}

// under returns the ray under the pointer.
func (c *controller) under() ray { return c.viewport().ray(c.viewport().view(), c.place()) }

func (c *controller) tellPointer() {
	if scene := c.board.Scene; c.feed.started && scene.W > 0 && scene.H > 0 {
		c.script.track(c.feed.frame, c.under(), c.gestures.drag != nil && c.gestures.drag.button == leftButton)
	}
}

// keyDown gives a key to the first that wants it: a question, a script that has taken it, a shortcut, a field,
// flying, or the script.
func (c *controller) keyDown(key keystroke) {
	if key.repeat && key.name == consoleKey && c.keyboard.spent {
		return // it is still down from opening the console
	}
	typing, asking, afterDead := c.board.Typing(), c.exit.question != nil, c.keyboard.dead
	if asking {
		c.exit.answer(key)
	}
	taken := !typing && !key.control && !c.board.Dialogs.IsOpen() && takes(c.feed.frame, key.name)
	c.keyboard.spent = asking || !taken && (!typing || key.passesFields()) && c.answer(key)
	c.keyboard.last, c.keyboard.dead = key.name, !typing && key.chord() == consoleKey
	_, flies := flyingKeys[key.name]
	switch {
	case c.keyboard.spent:
		c.offer(widget.Event{}) // the next key may come before the next picture, and a field may have gone
	case typing && afterDead && len(key.name) == 1 && key.modifiers == modifiers{}:
		c.typed(rune(key.name[0])) // the desktop would change the character, or swallow it
		c.keyboard.spent = true
	case typing:
		c.board.Press(widget.Key{Name: key.name, Control: key.control, Shift: key.shift})
		c.layout.touched = true
	case key.name == "" || key.repeat || key.reserved() && !taken || c.keyboard.held[key.code] != "":
	case c.flight.on && flies:
		c.flight.keys[key.code] = key.name
	default:
		c.keyboard.press(key)
	}
}

// typed takes a character, which comes after the key that made it. The console's key acts in a field only if it has
// typed a backquote, since in other layouts it types what Lua or a text needs.
func (c *controller) typed(character rune) {
	c.keyboard.dead = false
	switch {
	case !c.board.Typing() || c.keyboard.spent:
	case character == '`' && c.keyboard.last == consoleKey:
		c.toggleConsole()
		c.keyboard.spent = true
		c.offer(widget.Event{})
	default:
		c.board.Type(character)
		c.layout.touched = true
	}
}

func (c *controller) keyUp(code int) {
	delete(c.flight.keys, code)
	c.keyboard.release(code)
}

func (c *controller) buttonDown(which button, held modifiers, now time.Time) {
	if c.gestures.drag != nil || c.script.dragging {
		return
	}
	c.board.Pointer = c.place()
	c.pointer.pane = c.board.PaneAt(c.place())
	taken := c.board.HasPointer()
	if which == leftButton {
		c.offer(widget.Event{Press: true})
	}
	if taken || !c.feed.started {
		return
	}
	c.board.Pointer = widget.Nowhere
	if which == leftButton && !held.control && takes(c.feed.frame, frame.Drags) {
		c.script.begin(c.place(), c.under())
		return
	}
	c.gestures.begin(which, held, c.place(), c.viewport(), c.feed.frame.Run(c.pointer.pane), now)
	c.tellPointer()
}

func (c *controller) pointAt(x, y float64, now time.Time) {
	c.pointer.x, c.pointer.y = x, y
	switch {
	case c.script.dragging:
		c.script.move(c.place())
	case c.gestures.drag == nil:
		c.pointer.pane = c.board.PaneAt(c.place())
		c.hover(c.place())
	default:
		c.moveCamera(c.gestures.move(c.place(), c.viewport(), c.flight.on, now))
	}
}

// hover moves the panels' pointer. Over the bare scene that calls for no picture.
func (c *controller) hover(at canvas.Point) {
	had := c.board.HasPointer()
	c.board.Pointer = at
	c.layout.touched = c.layout.touched || had || c.board.HasPointer()
}

func (c *controller) pointerLeft() {
	if !c.board.Holding() {
		c.hover(widget.Nowhere)
	}
}

func (c *controller) buttonUp(which button, now time.Time) {
	switch d := c.gestures.drag; {
	case c.script.dragging && which == leftButton:
		c.board.Pointer = c.place()
		c.tellPointer()
		c.script.end(c.under())
	case d == nil && which == leftButton:
		c.offer(widget.Event{Release: true})
	case d != nil && d.button == which:
		c.board.Pointer = c.place()
		c.gestures.end(c.place(), c.viewport(), now)
		c.tellPointer()
	}
}

func (c *controller) scroll(notches float64) {
	if c.gestures.drag == nil && !c.script.dragging {
		c.board.Pointer = c.place()
	}
	switch {
	case c.board.HasPointer():
		c.offer(widget.Event{Wheel: notches})
	case c.flight.on:
		c.moveCamera(c.rig.camera.Fly(0, 0, notches*(1-zoomPerNotch)))
	default:
		c.moveCamera(c.rig.camera.Zoom(math.Pow(zoomPerNotch, notches)))
	}
}
