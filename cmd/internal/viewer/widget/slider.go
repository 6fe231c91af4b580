package widget

import (
	"math"
	"strconv"

	"rubble/engine/render/canvas"
)

// Range is the values that a slider reaches. With a Step they are Min and so many steps.
type Range struct{ Min, Max, Step float64 }

// logarithmic ranges are so wide that an even slider could not reach their small values.
func (r Range) logarithmic() bool { return r.Min > 0 && r.Max >= 100*r.Min }

// Share returns how far along the range a value lies.
func (r Range) Share(value float64) float64 {
	value = min(max(value, r.Min), r.Max)
	if r.logarithmic() {
		return math.Log(value/r.Min) / math.Log(r.Max/r.Min)
	}
	return (value - r.Min) / (r.Max - r.Min)
}

// At returns the value at a share of the range, rounded to about three digits.
func (r Range) At(share float64) float64 {
	switch {
	case share <= 0:
		return r.Min
	case share >= 1:
		return r.Max
	}
	value, scale := r.Min+share*(r.Max-r.Min), r.Max-r.Min
	if r.logarithmic() {
		value = r.Min * math.Pow(r.Max/r.Min, share)
		scale = 5 * value
	}
	grain := math.Pow(10, math.Floor(math.Log10(scale))-2)
	value = math.Round(value/grain) * grain
	if r.Step > 0 {
		value = r.Min + math.Round((value-r.Min)/r.Step)*r.Step
	}
	if tidy, err := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 14, 64), 64); err == nil {
		value = tidy
	}
	return min(max(value, r.Min), r.Max)
}

// Slider returns the value under the knob, and whether the user has just moved it there.
func (u *UI) Slider(name string, r canvas.Rect, value float64, within Range) (float64, bool) {
	const knob = 14.0
	track, moved := r.Inset(knob/2, r.H/2-2), false
	held, began := u.Drag(name, r)
	if began {
		u.slid, u.grabbedAt = value, math.Inf(1)
		if math.Abs(u.Pointer.X-track.X-track.W*within.Share(value)) <= knob/2 {
			u.grabbedAt = u.Pointer.X // taking hold of the knob does not nudge it
		}
	}
	if held {
		if to := within.At((u.Pointer.X - track.X) / track.W); u.Pointer.X != u.grabbedAt && to != u.slid {
			u.slid, u.grabbedAt, moved = to, math.Inf(1), true
		}
		value = u.slid
	}
	x, paint := track.X+track.W*within.Share(value), Accent
	if held || u.Over(r) {
		paint = Bright
	}
	u.FillRounded(r.Inset(0, r.H/2-2), 2, Raised)
	u.FillRounded(canvas.Rect{X: r.X, Y: track.Y, W: x - r.X, H: track.H}, 2, Chosen)
	u.FillRounded(canvas.Rect{X: x - knob/2, Y: r.Middle().Y - knob/2, W: knob, H: knob}, knob/2, paint)
	return value, moved
}
