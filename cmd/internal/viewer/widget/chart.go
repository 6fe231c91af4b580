package widget

import (
	"math"
	"slices"

	"rubble/engine/render/canvas"
)

// axes draws a chart's ground, grid and labels, and returns the area left for its data and the axis up it.
func (u *UI) axes(r canvas.Rect, along Axis, scales Scales, lo, hi float64) (canvas.Rect, Axis) {
	below := r.CutBottom(Small.LineHeight() + 1)
	r.CutTop(7)
	rows := min(r.H/22, 4+r.H/80)
	up, levels := around(lo, hi, rows)
	if scales.LogY {
		up = aroundLogs(lo, hi)
		levels = up.logMarks(rows)
	}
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
	if scales.Unit != "" {
		end -= u.Label(canvas.Rect{X: r.X + r.W/2, Y: below.Y + 2, W: r.W / 2, H: Small.LineHeight()}, Right, scales.Unit, Small, Muted) + 6
	}
	columns := min(r.W/42, 4+r.W/100)
	marks := along.Marks(columns)
	if scales.LogX {
		marks = along.logMarks(columns)
	}
	for _, mark := range marks {
		x, width := r.X+mark.Share*r.W, u.Width(mark.Label, Small)
		u.Fill(canvas.Rect{X: x, Y: r.Y, W: 1, H: r.H + 2}, Band)
		if at := min(x-width/2, r.Right()-width); at >= free && at+width <= end {
			u.Text(canvas.Point{X: at, Y: below.Y + 2}, mark.Label, Small, Muted)
			free = at + width + 6
		}
	}
	return r, up
}

// Curve is points, joined in their order.
type Curve struct {
	Points []canvas.Point
	Paint  canvas.Color
	Dotted bool // each point gets a dot, and not only the last
	Open   bool // not even the last does
}

// Scales says what X counts, and which axes are logarithmic. Those leave out what is not above zero.
type Scales struct {
	Unit       string
	LogX, LogY bool
}

// measure returns a point in the terms in which the axes are even.
func (s Scales) measure(p canvas.Point) canvas.Point {
	if s.LogX {
		p.X = math.Log10(p.X)
	}
	if s.LogY {
		p.Y = math.Log10(p.Y)
	}
	return p
}

// Curves draws curves against axes that fit them all, the first on top.
func (u *UI) Curves(r canvas.Rect, scales Scales, curves ...Curve) {
	lo, hi, along := math.Inf(1), math.Inf(-1), Axis{math.Inf(1), math.Inf(-1)}
	for _, curve := range curves {
		for _, p := range curve.Points {
			p = scales.measure(p)
			if finite(p.X) && finite(p.Y) {
				lo, hi, along = min(lo, p.Y), max(hi, p.Y), Axis{min(along.From, p.X), max(along.To, p.X)}
			}
		}
	}
	if lo > hi {
		lo, hi, along = 0, 0, Axis{0, 1}
	} else if along.To <= along.From {
		along.To = along.From + max(math.Abs(along.From), 1)
	}
	area, up := u.axes(r, along, scales, lo, hi)
	place := func(p canvas.Point) canvas.Point {
		p = scales.measure(p)
		return canvas.Point{X: area.X + area.W*along.Share(p.X), Y: area.Bottom() - area.H*up.Share(p.Y)}
	}
	for _, curve := range slices.Backward(curves) {
		u.trace(curve, place)
	}
	if u.Over(area) {
		u.readOut(area, scales.Unit, curves, place)
	}
}

// readOut tells the value of the point nearest to the pointer. A miss across counts for more than one up or down.
func (u *UI) readOut(area canvas.Rect, unit string, curves []Curve, place func(canvas.Point) canvas.Point) {
	var pointed canvas.Point
	least := math.Inf(1)
	for _, curve := range curves {
		for _, p := range curve.Points {
			at := place(p)
			if off := math.Abs(at.X-u.Pointer.X) + math.Abs(at.Y-u.Pointer.Y)/20; off < least {
				pointed, least = p, off
			}
		}
	}
	if finite(least) {
		u.dot(place(pointed), Bright)
		u.Tip(area, Number(pointed.Y)+" at "+unit+" "+Number(pointed.X))
	}
}

// trace makes the points that share a column one stroke from the lowest to the highest, so that no spike is lost.
func (u *UI) trace(curve Curve, place func(canvas.Point) canvas.Point) {
	var last canvas.Point
	var top, bottom float64
	joined := false
	for i, p := range curve.Points {
		at := place(p)
		switch {
		case !finite(at.X) || !finite(at.Y):
			joined = false
			continue
		case joined && math.Abs(at.X-last.X) < 1 && i < len(curve.Points)-1:
			top, bottom = min(top, at.Y), max(bottom, at.Y)
			continue
		case joined:
			last.Y = min(max(at.Y, top), bottom)
			u.Fill(canvas.Rect{X: last.X - 0.5, Y: top, W: 1, H: bottom - top}, curve.Paint)
			u.Line(last, at, 1.4, curve.Paint)
		}
		last, top, bottom, joined = at, at.Y, at.Y, true
		if curve.Dotted || !curve.Open && i == len(curve.Points)-1 {
			u.dot(at, curve.Paint)
		}
	}
}

func (u *UI) dot(at canvas.Point, paint canvas.Color) {
	u.FillRounded(canvas.Rect{X: at.X - 2.5, Y: at.Y - 2.5, W: 5, H: 5}, 2.5, paint)
}

// Bars draws counts as bins of equal width along an axis, and a line through those expected, if there are any.
func (u *UI) Bars(r canvas.Rect, along Axis, counts []int, expected []float64, paint canvas.Color) {
	if !u.Shows(r) || len(counts) == 0 {
		return
	}
	highest, bins := max(2, float64(slices.Max(counts))), float64(len(counts))
	for _, count := range expected {
		if finite(count) {
			highest = max(highest, count)
		}
	}
	area, up := u.axes(r, along, Scales{}, 0, highest)
	for i, count := range counts {
		column, ink := canvas.Rect{X: area.X + area.W*float64(i)/bins, Y: area.Y, W: area.W / bins, H: area.H}, paint
		if u.Over(column) {
			edge := func(i int) string { return Number(along.From + (along.To-along.From)*float64(i)/bins) }
			u.Tip(area, Number(float64(count))+" from "+edge(i)+" to "+edge(i+1))
			ink = Bright
		}
		if column.W > 3 {
			column.W--
		}
		u.Fill(column.CutBottom(area.H*up.Share(float64(count))), ink)
	}
	over := func(bin int) canvas.Point {
		return canvas.Point{X: area.X + area.W*(float64(bin)+0.5)/bins, Y: area.Bottom() - area.H*up.Share(max(expected[bin], 0))}
	}
	for bin := 1; bin < min(len(expected), len(counts)); bin++ {
		u.Line(over(bin-1), over(bin), 1.6, Bright)
	}
}
