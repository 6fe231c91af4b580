package panels

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// The usual size of the card.
const inspectorWidth, inspectorHeight = 240.0, 240.0

// inspector shows the selected body on a card over the scene, so that nothing in the sidebar moves.
type inspector struct {
	body             world.ID
	atBottom, atLeft bool
}

// track keeps the card of a body that has just been selected away from the pointer: in the other half of the scene,
// and in a low scene on its other side too.
func (i *inspector) track(selected world.ID, pointer canvas.Point, scene canvas.Rect) {
	if middle := scene.Middle(); selected != i.body {
		i.body, i.atBottom, i.atLeft = selected, pointer.Y < middle.Y, scene.H < 2*inspectorHeight && pointer.X >= middle.X-gap
	}
}

// layCard puts the card at a side of the free room. It returns the card, which is empty if there is none.
func (i *inspector) layCard(u ui, free canvas.Rect, f *frame.Frame) canvas.Rect {
	body := &f.Selected
	if body.ID == 0 || !u.live() || free.H < 3*widget.RowHeight || free.W < inspectorWidth {
		return canvas.Rect{}
	}
	cut := free.CutRight
	if i.atLeft {
		cut = free.CutLeft
	}
	return layCard(u, "inspector", cut(inspectorWidth), i.atBottom, func(room *canvas.Rect) {
		heading := room.CutTop(widget.RowHeight)
		layBodyTools(u, &heading, body)
		u.Label(heading, widget.Left, cmp.Or(body.Label, fmt.Sprintf("Body %d", body.ID)), widget.Heading, widget.Bright)
		room.CutTop(4)
		layBody(u, room, body, f.Space.Flat)
	})
}

func layBodyTools(u ui, heading *canvas.Rect, body *frame.Selection) {
	if layCloser(u, heading) {
		u.send(frame.Select{})
	}
	heading.CutRight(6)
	follow := widget.Button{Text: "Follow", On: body.Followed, Tip: "Move the camera with it (double click, or Ctrl+F)"}
	if pressed := u.RightButton(heading, follow); pressed && body.Followed {
		u.send(frame.Follow{})
	} else if pressed {
		u.send(frame.Follow{Body: body.ID})
	}
}

func layBody(u ui, room *canvas.Rect, body *frame.Selection, flat bool) {
	id := body.ID // a field keeps its Enter after the frame is reused
	edit := func(field, value string) { u.send(frame.EditBody{Body: id, Field: field, Value: value}) }
	for _, value := range []figure{
		{"pos", vector(body.Pos, flat)}, {"vel", vector(body.Vel, flat)}, {"spin", vector(body.Spin, false)},
		{"radius", typed(body.Radius, 5)}, {"mass", typed(body.Mass, 5)},
	} {
		row := room.CutTop(widget.RowHeight).Inset(0, 1)
		u.Label(row.CutLeft(46), widget.Left, value.label, widget.Plain, widget.Muted)
		u.Field(row, widget.Field{
			Name: fmt.Sprintf("%s of body %d", value.label, id), Text: value.value, Enter: func(text string) { edit(value.label, text) },
		})
	}
	flags := room.CutTop(widget.RowHeight)
	flag := func(row canvas.Rect, field string, on bool) {
		u.Label(row, widget.Left, field, widget.Plain, widget.Muted)
		if u.Checkbox(row, on) {
			edit(field, strconv.FormatBool(!on))
		}
	}
	flag(flags.CutLeft(64), "fixed", body.Fixed)
	flag(flags.CutRight(76), "attracts", body.Attracts)
	for _, figure := range []figure{
		{"speed", widget.Number(body.Vel.Length())}, {"tag", body.Tag}, {"material", body.Material}, {"data", body.Data},
	} {
		if figure.value != "" {
			u.Figure(room, figure.label, figure.value, widget.Bright)
		}
	}
	u.Label(room.CutTop(widget.RowHeight-4), widget.Left, "Drag the body to throw it.", widget.Small, widget.Accent)
}

// vector writes the parts to the same number of decimals, so that rounding errors in one do not show.
func vector(v world.Vec3, flat bool) string {
	size := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	part := func(x float64) string { return strings.ReplaceAll(widget.Rounded(x, size/1000, size), ",", "") }
	if flat {
		return part(v.X) + ", " + part(v.Y)
	}
	return part(v.X) + ", " + part(v.Y) + ", " + part(v.Z)
}
