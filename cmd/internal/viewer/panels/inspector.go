package panels

import (
	"fmt"
	"math"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
	"rubble/engine/world"
)

// layInspector tells of the selected body at the top right. It returns the card, which is empty if there is none.
func (b *Board) layInspector(free canvas.Rect) canvas.Rect {
	if b.Frame.Selected.ID == 0 || !b.live() || free.H < 3*widget.RowHeight || free.W < cardWidth+16 {
		return canvas.Rect{}
	}
	card := free.CutRight(cardWidth + 16)
	measured := canvas.Rect{W: card.W}
	b.Inert(func() { b.Rehearse(func() { b.describeBody(&measured) }) })
	card.H = min(measured.Y+2*gap, card.H)
	b.Panel(card, widget.Rounding, widget.Floating)
	b.Scroll("inspector", card.Inset(0, gap-1), b.describeBody)
	return card
}

func (b *Board) describeBody(room *canvas.Rect) {
	body := &b.Frame.Selected
	*room = room.Inset(padding, 0)
	heading := room.CutTop(widget.RowHeight)
	if b.layCloser(&heading) {
		b.host.Send(frame.Select{})
	}
	heading.CutRight(6)
	if b.RightButton(&heading, widget.Button{Text: "Follow", On: body.Followed, Tip: "Move the camera with it (double click, or Ctrl+F)"}) {
		b.ToggleFollowing()
	}
	b.Label(heading, widget.Left, fmt.Sprintf("Body %d", body.ID), widget.Heading, widget.Bright)
	room.CutTop(4)
	var traits []string
	if body.Fixed {
		traits = append(traits, "fixed")
	}
	if body.Attracts {
		traits = append(traits, "attracting")
	}
	for _, figure := range []figure{
		{"tag", body.Tag}, {"material", body.Material}, {"is", strings.Join(traits, ", ")},
		{"pos", vector(body.Pos)}, {"vel", vector(body.Vel)}, {"speed", widget.Number(body.Vel.Length())}, {"spin", vector(body.Spin)},
		{"radius", widget.Number(body.Radius)}, {"mass", widget.Number(body.Mass)}, {"data", body.Data},
	} {
		if figure.value != "" {
			b.Figure(room, figure.label, figure.value, widget.Bright)
		}
	}
	b.Label(room.CutTop(widget.RowHeight-4), widget.Left, "Drag the body to throw it.", widget.Small, widget.Accent)
}

// vector writes the three parts to the same place, so that rounding errors in one do not show.
func vector(v world.Vec3) string {
	size := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if size == 0 {
		return "0"
	}
	part := func(x float64) string { return strings.ReplaceAll(widget.Rounded(x, size/100, size), ",", "") }
	return part(v.X) + ", " + part(v.Y) + ", " + part(v.Z)
}

// ToggleFollowing has the camera move with the selected body, or stop moving with any.
func (b *Board) ToggleFollowing() {
	if body := b.Frame.Selected; body.Followed {
		b.host.Send(frame.Follow{})
	} else {
		b.host.Send(frame.Follow{Body: body.ID})
	}
}
