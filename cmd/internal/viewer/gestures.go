package viewer

import (
	"math"
	"time"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

const (
	// slack is how far, in points, the pointer may stray during a click, and miss a small body by.
	slack       = 4
	doubleClick = 400 * time.Millisecond
	// turnPerHeight is the angle through which a drag of the scene's height orbits.
	turnPerHeight = math.Pi
)

// gestures turns clicks and drags on the scene into commands and moves of the camera.
type gestures struct {
	send        func(frame.Command)
	drag        *drag // nil unless a button went down on the scene
	clicked     time.Time
	clickedBody world.ID
}

type drag struct {
	button button
	pans   bool
	flat   bool         // the world is flat, so there is nothing to orbit
	moving bool         // it has gone too far to be a click
	at     canvas.Point // how far the camera has followed it
	body   world.ID     // that was under the pointer at first
	carry  *carry       // nil unless it moves that body
}

func (g *gestures) begin(which button, held modifiers, at canvas.Point, port viewport, f *frame.Frame, now time.Time) {
	d, view := &drag{button: which, pans: which != leftButton || held.shift, at: at}, port.view()
	g.drag = d
	d.flat = f.Space.Flat
	under := port.ray(view, at)
	body := pick(f.Bodies, under.from, under.dir, max(2*slack, f.Look.LeastSize)*view.HalfHeight/port.H)
	if body == nil {
		return
	}
	// A drag in a crowd would always begin on some body, so it takes only the selected one unless Ctrl is down.
	d.body = body.ID
	if !d.pans && (held.control || body.ID == f.Selected.ID) {
		d.carry = newCarry(view, under, placeOf(body), now)
	}
}

// move goes on with the drag, and returns where the camera is to be.
func (g *gestures) move(at canvas.Point, port viewport, flying bool, now time.Time) camera.Camera {
	d, eye := g.drag, port.camera
	if !d.moving && math.Hypot(at.X-d.at.X, at.Y-d.at.Y) <= slack {
		return eye
	}
	if d.carry != nil && !d.moving {
		g.send(frame.Grab{Body: d.body})
	}
	// The scene follows the pointer, so the camera goes the other way.
	right, up := (d.at.X-at.X)/port.H, (at.Y-d.at.Y)/port.H
	d.at, d.moving = at, true
	switch {
	case d.carry != nil:
		g.send(frame.Drag{To: d.carry.move(port.ray(d.carry.view, at), now)})
		return eye
	case d.pans || d.flat && !flying:
		widening := port.view().HalfHeight / eye.View(1).HalfHeight
		return eye.Pan(right*widening, up*widening)
	case flying:
		return eye.Turn(-right*turnPerHeight/2, -up*turnPerHeight/2)
	}
	return eye.Orbit(right*turnPerHeight, up*turnPerHeight)
}

// end ends the drag. A click selects a body, or none, and tells the script. A second one on the same body follows it.
func (g *gestures) end(at canvas.Point, port viewport, now time.Time) {
	d, view := g.drag, port.view()
	g.drag = nil
	if d.moving && d.carry != nil {
		g.send(frame.Throw{Velocity: d.carry.velocity(now)})
	}
	if d.moving || d.button != leftButton {
		return
	}
	g.send(frame.Select{Body: d.body})
	under := port.ray(view, at)
	g.send(frame.Click{From: under.from, Dir: under.dir})
	if d.body != 0 && d.body == g.clickedBody && now.Sub(g.clicked) < doubleClick {
		g.send(frame.Follow{Body: d.body})
	}
	g.clicked, g.clickedBody = now, d.body
}

// cancel ends any drag, and drops the body that it carried.
func (g *gestures) cancel() {
	if d := g.drag; d != nil && d.carry != nil && d.moving {
		g.send(frame.Throw{})
	}
	g.drag = nil
}
