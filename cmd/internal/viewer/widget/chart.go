package widget

import (
	"math"

	"rubble/engine/render/canvas"
)

// axes draws a chart's ground, grid and labels, and returns the area left for its data and the axis up it.
func (u *UI) axes(r canvas.Rect, along Axis, unit string, lo, hi float64) (canvas.Rect, Axis) {
	below := r.CutBottom(Small.LineHeight() + 1)
	r.CutTop(6)
	up, levels := around(lo, hi, r.H/30)
	widest := 26.0
	for _, level := range levels {
		widest = max(widest, u.Width(level.Label, Small))
	}
	left := r.CutLeft(widest + 5)
	u.Fill(r, Sunken)
	for _, level := range levels {
		y := r.Bottom() - level.Share*r.H
		u.Fill(canvas.Rect{X: r.X, Y: y, W: r.W, H: 1}, Band)
		u.Label(canvas.Rect{X: left.X, Y: y, W: widest}, Right, level.Label, Small, Muted)
	}
	end, free := r.Right(), r.X-Gap
	if unit != "" {
		end -= u.Label(below, Right, unit, Small, Accent) + 6
	}
	for _, mark := range along.Marks(r.W / 42) {
		x, width := r.X+mark.Share*r.W, u.Width(mark.Label, Small)
		u.Fill(canvas.Rect{X: x, Y: r.Y, W: 1, H: r.H + 2}, Band)
		if at := min(x-width/2, r.Right()-width); at >= free && at+width <= end {
			u.Text(canvas.Point{X: at, Y: below.Y + 2}, mark.Label, Small, Muted)
			free = at + width + 6
		}
	}
	return r, up
}

// Curve draws points, whose X must not fall, against axes that fit them. unit names what X counts.
func (u *UI) Curve(r canvas.Rect, points []canvas.Point, unit string, paint canvas.Color) {
	if !u.Shows(r) {
		return
	}
	lo, hi, along := math.Inf(1), math.Inf(-1), Axis{0, 1}
	for _, p := range points {
		if finite(p.Y) {
			lo, hi = min(lo, p.Y), max(hi, p.Y)
		}
	}
	if lo > hi {
		lo, hi = 0, 0
	} else if first, last := points[0].X, points[len(points)-1].X; last > first {
		along = Axis{first, last}
	}
	area, up := u.axes(r, along, unit, lo, hi)
	place := func(p canvas.Point) canvas.Point {
		return canvas.Point{X: area.X + area.W*max(min(along.Share(p.X), 1), 0), Y: area.Bottom() - area.H*up.Share(p.Y)}
	}
	// Points that share a column become one stroke from the lowest to the highest, so that no spike is lost.
	var last, pointed canvas.Point
	var top, bottom float64
	joined := false
	for i, p := range points {
		if !finite(p.Y) {
			joined = false
			continue
		}
		at := place(p)
		if at.X <= u.Pointer.X || i == 0 {
			pointed = p
		}
		if joined && at.X-last.X < 1 && i < len(points)-1 {
			top, bottom = min(top, at.Y), max(bottom, at.Y)
			continue
		}
		if joined {
			last.Y = min(max(at.Y, top), bottom)
			u.Fill(canvas.Rect{X: last.X - 0.5, Y: top, W: 1, H: bottom - top}, paint)
			u.Line(last, at, 1.4, paint)
		}
		last, top, bottom, joined = at, at.Y, at.Y, true
	}
	if joined {
		u.dot(last, paint)
		if u.Over(area) {
			u.dot(place(pointed), Bright)
			u.Tip(area, Number(pointed.Y)+" at "+unit+" "+Number(pointed.X))
		}
	}
}

func (u *UI) dot(at canvas.Point, paint canvas.Color) {
	u.FillRounded(canvas.Rect{X: at.X - 2.5, Y: at.Y - 2.5, W: 5, H: 5}, 2.5, paint)
}

// Bars draws counts as bins of equal width along an axis.
func (u *UI) Bars(r canvas.Rect, along Axis, counts []float64, paint canvas.Color) {
	if !u.Shows(r) || len(counts) == 0 {
		return
	}
	highest, bins := 2.0, float64(len(counts))
	for _, count := range counts {
		highest = max(highest, count)
	}
	area, up := u.axes(r, along, "", 0, highest)
	for i, count := range counts {
		column, ink := canvas.Rect{X: area.X + area.W*float64(i)/bins, Y: area.Y, W: area.W / bins, H: area.H}, paint
		if u.Over(column) {
			edge := func(i int) string { return Number(along.From + (along.To-along.From)*float64(i)/bins) }
			u.Tip(area, Number(count)+" from "+edge(i)+" to "+edge(i+1))
			ink = Bright
		}
		if column.W > 3 {
			column.W--
		}
		u.Fill(column.CutBottom(area.H*up.Share(count)), ink)
	}
}
