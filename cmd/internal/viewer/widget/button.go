package widget

import (
	"math"

	"rubble/engine/render/canvas"
)

// Icon is strokes, each through points in a square from -5 to 5.
type Icon [][]canvas.Point

func stroke(xy ...float64) (points []canvas.Point) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, canvas.Point{X: xy[i], Y: xy[i+1]})
	}
	return points
}

func arc(from, to float64) (points []canvas.Point) {
	for i := range 13 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/12) * math.Pi / 180)
		points = append(points, canvas.Point{X: 4.6 * cos, Y: 4.6 * sin})
	}
	return points
}

// The icons.
var (
	Opened = Icon{stroke(-4, -2, 0, 2, 4, -2)}
	Closed = Icon{stroke(-2, -4, 2, 0, -2, 4)}
	Cross  = Icon{stroke(-3.5, -3.5, 3.5, 3.5), stroke(-3.5, 3.5, 3.5, -3.5)}
	Tick   = Icon{stroke(-4, 0, -1, 3, 4, -3)}
	Pause  = Icon{stroke(-3, -4, -3, 4), stroke(-2, -4, -2, 4), stroke(2, -4, 2, 4), stroke(3, -4, 3, 4)}
	Play   = Icon{stroke(-3, -4.5, 4.5, 0, -3, 4.5, -3, -4.5), stroke(-1.6, -2.2, 2, 0, -1.6, 2.2, -1.6, -2.2), stroke(-1, 0, 1, 0)}
	Step   = Icon{stroke(-4.5, -4, 1.5, 0, -4.5, 4, -4.5, -4), stroke(4.5, -4, 4.5, 4)}
	Undo   = Icon{arc(-150, 160), stroke(-4.6, -5.4, -4.4, -1.8, -1, -2)}

	Panes    = Icon{stroke(-5, -4, 5, -4, 5, 4, -5, 4, -5, -4), stroke(0, -4, 0, 4)}
	StepBack = Icon{stroke(4.5, -4, -1.5, 0, 4.5, 4, 4.5, -4), stroke(-4.5, -4, -4.5, 4)}
)

// Draw paints an icon in the middle of a rectangle.
func (u *UI) Draw(icon Icon, r canvas.Rect, paint canvas.Color) {
	middle := r.Middle()
	at := func(p canvas.Point) canvas.Point { return canvas.Point{X: middle.X + p.X, Y: middle.Y + p.Y} }
	for _, points := range icon {
		for i := 1; i < len(points); i++ {
			u.Line(at(points[i-1]), at(points[i]), 1.6, paint)
		}
	}
}

// Button is something to press: a text, an icon or both.
type Button struct {
	Text, Tip string
	Icon      Icon
	On        bool // it stands for something that is switched on or chosen
}

// Room returns the width that a button needs.
func (u *UI) Room(b Button) float64 {
	switch {
	case b.Text == "":
		return RowHeight + 4
	case b.Icon != nil:
		return u.Width(b.Text, Plain) + 34
	}
	return u.Width(b.Text, Plain) + 18
}

// Button reports whether it was pressed.
func (u *UI) Button(r canvas.Rect, b Button) bool {
	paint := Raised
	if b.On {
		paint = Chosen
	} else if u.Over(r) {
		paint = Lit
	}
	u.FillRounded(r, Rounding-1, paint)
	u.Tip(r, b.Tip)
	switch inside := r.Inset(4, 0); {
	case b.Icon == nil:
		u.Label(inside, Center, b.Text, Plain, Bright)
	case b.Text == "":
		u.Draw(b.Icon, r, Bright)
	default:
		u.Draw(b.Icon, inside.CutRight(20), Muted)
		inside.CutLeft(5)
		u.Label(inside, Left, b.Text, Plain, Bright)
	}
	return u.Pressed(r)
}

// LeftButton takes a button off the left of a row.
func (u *UI) LeftButton(row *canvas.Rect, b Button) bool {
	r := row.CutLeft(min(u.Room(b), max(row.W, 0)))
	row.CutLeft(4)
	return u.Button(r, b)
}

// RightButton takes a button off the right of a row.
func (u *UI) RightButton(row *canvas.Rect, b Button) bool {
	r := row.CutRight(min(u.Room(b), max(row.W, 0)))
	row.CutRight(4)
	return u.Button(r, b)
}

// Checkbox lies at the right of a rectangle, all of which can be pressed. It reports whether it was.
func (u *UI) Checkbox(r canvas.Rect, on bool) bool {
	box, paint := canvas.Rect{X: r.Right() - 18, Y: r.Middle().Y - 9, W: 18, H: 18}, Lit
	if u.Over(r) {
		paint = Accent
	}
	u.FillRounded(box, 4, paint)
	if on {
		u.FillRounded(box.Inset(1, 1), 3, Chosen)
		u.Draw(Tick, box, Bright)
	} else {
		u.FillRounded(box.Inset(1, 1), 3, Sunken)
	}
	return u.Pressed(r)
}

// Chips lays out a button for each choice, in rows off the top of the room. It returns the one pressed, or -1.
func (u *UI) Chips(room *canvas.Rect, choices []string, current string) (pressed int) {
	pressed = -1
	row := room.CutTop(RowHeight)
	for i, choice := range choices {
		b := Button{Text: choice, On: choice == current}
		if u.Room(b) > row.W && row.W < room.W {
			room.CutTop(4)
			row = room.CutTop(RowHeight)
		}
		if u.LeftButton(&row, b) {
			pressed = i
		}
	}
	return pressed
}

// ChipsWidth returns the width that Chips needs for one row.
func (u *UI) ChipsWidth(choices []string) float64 {
	width := -4.0
	for _, choice := range choices {
		width += u.Room(Button{Text: choice}) + 4
	}
	return width
}

// Choice shows the choices in a row if they fit. Otherwise it shows the current one, which unfolds the others off
// the top of the room. It returns the one picked, or -1.
func (u *UI) Choice(name string, row canvas.Rect, room *canvas.Rect, choices []string, current string) int {
	if width := u.ChipsWidth(choices); width <= row.W {
		row = row.CutRight(width + 0.5)
		return u.Chips(&row, choices, current)
	}
	if u.RightButton(&row, Button{Text: current, Icon: Opened}) {
		u.flipped[name] = !u.flipped[name]
	}
	if !u.flipped[name] {
		return -1
	}
	room.CutTop(4)
	picked := u.Chips(room, choices, current)
	u.flipped[name] = picked < 0
	return picked
}
