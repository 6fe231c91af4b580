package viewer

import (
	"math"
	"time"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// button is a mouse button, numbered as GLFW does. The right and the middle one follow.
type button int

const leftButton button = 0

const (
	// slack is how far, in points, the pointer may stray during a click, and miss a small body by.
	slack       = 4
	doubleClick = 400 * time.Millisecond
	// turnPerHeight is the angle through which a drag of the scene's height orbits.
	turnPerHeight = math.Pi
	zoomPerNotch  = 0.88
)

// pointer is the mouse, in the window's own units, which on a dense screen may be several pixels.
type pointer struct {
	x, y          float64
	width, height float64 // of the window
	drag          *drag   // nil unless a button went down on the scene
	clicked       time.Time
	clickedBody   world.ID
}

type drag struct {
	button button
	pans   bool
	moving bool         // it has gone too far to be a click
	at     canvas.Point // how far the camera has followed it
	body   world.ID     // that was under the pointer at first
	hand   *hand        // nil unless it moves that body
}

func (s *stage) resize(width, height int) {
	s.pointer.width, s.pointer.height = float64(max(width, 1)), float64(max(height, 1))
}

// place returns where the pointer is among the panels.
func (s *stage) place() canvas.Point {
	p, bounds := &s.pointer, s.board.Bounds()
	return canvas.Point{X: (p.x + 0.5) * bounds.W / p.width, Y: (p.y + 0.5) * bounds.H / p.height}
}

func (s *stage) view() camera.View {
	return lensFor(s.camera, s.board).View(s.board.Scene.W / s.board.Scene.H)
}

// ray returns the direction of the pointer in a view of the scene.
func (s *stage) ray(view camera.View) world.Vec3 {
	at, scene := s.place(), s.board.Scene
	return view.Ray((at.X-scene.X)/scene.W, (at.Y-scene.Y)/scene.H)
}

func (s *stage) buttonDown(which button, held modifiers, now time.Time) {
	if s.pointer.drag != nil {
		return
	}
	s.board.Pointer = s.place()
	taken := s.board.HasPointer()
	if which == leftButton {
		s.offer(widget.Event{Press: true})
	}
	if taken || !s.started {
		return
	}
	d := &drag{button: which, pans: which != leftButton || held.shift, at: s.place()}
	s.pointer.drag, s.board.Pointer = d, widget.Nowhere
	view := s.view()
	body := pick(s.Frame.Bodies, view.Eye, s.ray(view), 2*slack*view.HalfHeight/s.board.Scene.H)
	if body == nil {
		return
	}
	// A drag in a crowd would always begin on some body, so it takes only the selected one unless Ctrl is down.
	if d.body = body.ID; !d.pans && (held.control || body.ID == s.Frame.Selected.ID) {
		d.hand = newHand(view, s.ray(view), placeOf(body), now)
	}
}

func (s *stage) pointAt(x, y float64, now time.Time) {
	s.pointer.x, s.pointer.y = x, y
	d, at := s.pointer.drag, s.place()
	if d == nil {
		s.hover(at)
		return
	}
	if !d.moving && math.Hypot(at.X-d.at.X, at.Y-d.at.Y) <= slack {
		return
	}
	if d.hand != nil && !d.moving {
		s.Send(frame.Grab{Body: d.body})
	}
	// The scene follows the pointer, so the camera goes the other way.
	right, up := (d.at.X-at.X)/s.board.Scene.H, (at.Y-d.at.Y)/s.board.Scene.H
	d.at, d.moving = at, true
	switch {
	case d.hand != nil:
		s.Send(frame.Drag{To: d.hand.move(s.ray(d.hand.view), now)})
	case d.pans:
		widened := s.view().HalfHeight / s.camera.View(1).HalfHeight
		s.moveCamera(s.camera.Pan(right*widened, up*widened))
	case s.Flying:
		s.moveCamera(s.camera.Turn(-right*turnPerHeight/2, -up*turnPerHeight/2))
	default:
		s.moveCamera(s.camera.Orbit(right*turnPerHeight, up*turnPerHeight))
	}
}

// hover moves the panels' pointer. Over the bare scene that calls for no picture.
func (s *stage) hover(at canvas.Point) {
	had := s.board.HasPointer()
	s.board.Pointer = at
	s.layout.touched = s.layout.touched || had || s.board.HasPointer()
}

func (s *stage) pointerLeft() {
	if !s.board.Holding() {
		s.hover(widget.Nowhere)
	}
}

func (s *stage) buttonUp(which button, now time.Time) {
	d := s.pointer.drag
	if d == nil && which == leftButton {
		s.offer(widget.Event{Release: true})
	}
	if d == nil || d.button != which {
		return
	}
	s.pointer.drag, s.board.Pointer = nil, s.place()
	if d.moving && d.hand != nil {
		s.Send(frame.Throw{Velocity: d.hand.velocity(now)})
	} else if which == leftButton && !d.moving {
		s.click(d.body, now)
	}
}

// click selects a body, or none, and tells the script. A second one on the same body follows it.
func (s *stage) click(body world.ID, now time.Time) {
	p, view := &s.pointer, s.view()
	s.Send(frame.Select{Body: body})
	s.Send(frame.Click{From: view.Eye, Dir: s.ray(view)})
	if body != 0 && body == p.clickedBody && now.Sub(p.clicked) < doubleClick {
		s.Send(frame.Follow{Body: body})
	}
	p.clicked, p.clickedBody = now, body
}

func (s *stage) scroll(notches float64) {
	if s.pointer.drag == nil {
		s.board.Pointer = s.place()
	}
	switch {
	case s.board.HasPointer():
		s.offer(widget.Event{Wheel: notches})
	case s.Flying:
		s.moveCamera(s.camera.Fly(0, 0, notches*(1-zoomPerNotch)))
	default:
		s.moveCamera(s.camera.Zoom(math.Pow(zoomPerNotch, notches)))
	}
}
