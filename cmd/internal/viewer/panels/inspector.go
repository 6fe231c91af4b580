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

// meetSelection brings a newly selected body's figures into sight, and keeps their card clear of the pointer.
func (b *Board) meetSelection() {
	if id := b.Frame.Selected.ID; id != b.selected {
		if b.selected, b.inspectLow = id, b.Pointer.Y < b.Scene.Middle().Y; id != 0 {
			b.Rewind("sidebar")
		}
	}
}

func (b *Board) bodyTitle() string { return fmt.Sprintf("Body %d", b.Frame.Selected.ID) }

// layInspectorCard stands in for the sidebar's section, at the right. It returns the card, which is empty if there
// is none.
func (b *Board) layInspectorCard(free canvas.Rect) canvas.Rect {
	if b.selected == 0 || !b.live() || b.showsSidebar() || free.H < 3*widget.RowHeight || free.W < cardWidth+16 {
		return canvas.Rect{}
	}
	return b.layCard("inspector", free.CutRight(cardWidth+16), b.inspectLow, func(room *canvas.Rect) {
		heading := room.CutTop(widget.RowHeight)
		b.layBodyTools(&heading)
		b.Label(heading, widget.Left, b.bodyTitle(), widget.Heading, widget.Bright)
		room.CutTop(4)
		b.layBody(room)
	})
}

func (b *Board) layBodyTools(heading *canvas.Rect) {
	if b.layCloser(heading) {
		b.host.Send(frame.Select{})
	}
	heading.CutRight(6)
	if b.RightButton(heading, widget.Button{Text: "Follow", On: b.Frame.Selected.Followed, Tip: "Move the camera with it (double click, or Ctrl+F)"}) {
		b.ToggleFollowing()
	}
}

func (b *Board) layBody(room *canvas.Rect) {
	body := &b.Frame.Selected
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
