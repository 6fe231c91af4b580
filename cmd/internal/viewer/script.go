package viewer

import (
	"math"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// scriptPointer tells the script where the pointer is, and of the drags that it has taken.
type scriptPointer struct {
	send     func(frame.Command)
	told     frame.Pointer
	dragging bool
	strayed  bool // too far for the drag to be a click
	start    canvas.Point
}

func takes(f *frame.Frame, name string) bool { return slices.Contains(f.Input.Taken, name) }

// track tells of any change, if the script wants to know. It is called once a picture, however fast the mouse reports.
func (p *scriptPointer) track(f *frame.Frame, under ray, down bool) {
	switch now := (frame.Pointer{From: under.from, Dir: under.dir, Down: down || p.dragging}); {
	case now == p.told:
	case p.dragging:
		p.drag(frame.DragMove, under)
	case f.Input.Pointer:
		p.told = now
		p.send(now)
	}
}

func (p *scriptPointer) drag(phase string, under ray) {
	p.dragging = phase != frame.DragEnd
	p.told = frame.Pointer{From: under.from, Dir: under.dir, Down: p.dragging}
	p.send(frame.ScriptDrag{Phase: phase, From: under.from, Dir: under.dir})
}

func (p *scriptPointer) begin(at canvas.Point, under ray) {
	p.start, p.strayed = at, false
	p.drag(frame.DragStart, under)
}

func (p *scriptPointer) move(at canvas.Point) {
	p.strayed = p.strayed || math.Hypot(at.X-p.start.X, at.Y-p.start.Y) > slack
}

// end ends the drag. One that stayed in its place is a click too.
func (p *scriptPointer) end(under ray) {
	p.drag(frame.DragEnd, under)
	if !p.strayed {
		p.send(frame.Click{From: under.from, Dir: under.dir})
	}
}

// cancel ends any drag where it was last.
func (p *scriptPointer) cancel() {
	if p.dragging {
		p.drag(frame.DragEnd, ray{p.told.From, p.told.Dir})
	}
}
