package viewer

import (
	"math"

	"rubble/engine/frame"
)

// button is a mouse button, numbered as GLFW does. The right and the middle one follow.
type button int

const leftButton button = 0

const (
	// slack is how far, in the window's units, the pointer may stray during a click.
	slack = 4
	// turnPerHeight is the angle through which a drag of the window's height orbits.
	turnPerHeight = math.Pi
	zoomPerNotch  = 0.88
)

// pointer is the mouse, in the window's own units, which on a dense screen may be several pixels.
type pointer struct {
	x, y          float64
	width, height float64 // of the window
	drag          *drag   // nil while no button is down
}

type drag struct {
	button button
	pans   bool
	moving bool    // it has gone too far to be a click
	x, y   float64 // how far the camera has followed it
}

func (s *stage) resize(width, height int) {
	s.pointer.width, s.pointer.height = float64(max(width, 1)), float64(max(height, 1))
}

func (s *stage) buttonDown(which button, shift bool) {
	if p := &s.pointer; p.drag == nil {
		p.drag = &drag{button: which, pans: which != leftButton || shift, x: p.x, y: p.y}
	}
}

func (s *stage) pointAt(x, y float64) {
	p, d := &s.pointer, s.pointer.drag
	p.x, p.y = x, y
	if d == nil || !d.moving && math.Hypot(x-d.x, y-d.y) <= slack {
		return
	}
	// The scene follows the pointer, so the camera goes the other way.
	right, up := (d.x-x)/p.height, (y-d.y)/p.height
	d.x, d.y, d.moving = x, y, true
	if d.pans {
		s.moveCamera(s.camera.Pan(right, up))
	} else {
		s.moveCamera(s.camera.Orbit(right*turnPerHeight, up*turnPerHeight))
	}
}

func (s *stage) buttonUp(which button) {
	p, d := &s.pointer, s.pointer.drag
	if d == nil || d.button != which {
		return
	}
	p.drag = nil
	if which == leftButton && !d.moving && s.started {
		view := s.camera.View(p.width / p.height)
		s.link.Send(frame.Click{From: view.Eye, Dir: view.Ray((p.x+0.5)/p.width, (p.y+0.5)/p.height)})
	}
}

func (s *stage) scroll(notches float64) {
	s.moveCamera(s.camera.Zoom(math.Pow(zoomPerNotch, notches)))
}
