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

// inspector shows the selected body on a card while the sidebar is closed.
type inspector struct {
	body     world.ID
	atBottom bool
}

// track reports whether a body has just been selected. Its card then goes to the half that the pointer is not in.
func (i *inspector) track(selected world.ID, pointerAtTop bool) bool {
	if selected == i.body {
		return false
	}
	i.body, i.atBottom = selected, pointerAtTop
	return selected != 0
}

// layCard puts the card at the right of the free room. It returns the card, which is empty if there is none.
func (i *inspector) layCard(u ui, free canvas.Rect, body *frame.Selection) canvas.Rect {
	if body.ID == 0 || !u.live() || free.H < 3*widget.RowHeight || free.W < cardWidth+16 {
		return canvas.Rect{}
	}
	return layCard(u, "inspector", free.CutRight(cardWidth+16), i.atBottom, func(room *canvas.Rect) {
		heading := room.CutTop(widget.RowHeight)
		layBodyTools(u, &heading, body)
		u.Label(heading, widget.Left, bodyTitle(body), widget.Heading, widget.Bright)
		room.CutTop(4)
		layBody(u, room, body)
	})
}

func bodyTitle(body *frame.Selection) string { return fmt.Sprintf("Body %d", body.ID) }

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

func layBody(u ui, room *canvas.Rect, body *frame.Selection) {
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
			u.Figure(room, figure.label, figure.value, widget.Bright)
		}
	}
	u.Label(room.CutTop(widget.RowHeight-4), widget.Left, "Drag the body to throw it.", widget.Small, widget.Accent)
}

// vector writes the three parts to the same number of decimals, so that rounding errors in one do not show.
func vector(v world.Vec3) string {
	size := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z))
	if size == 0 {
		return "0"
	}
	part := func(x float64) string { return strings.ReplaceAll(widget.Rounded(x, size/100, size), ",", "") }
	return part(v.X) + ", " + part(v.Y) + ", " + part(v.Z)
}
