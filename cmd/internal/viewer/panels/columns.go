package panels

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const (
	narrowestColumn = 104.0
	roomyColumn     = 170.0
	idleColumn      = 78.0 // the width for a main thread that only runs the hooks, if the others are roomy
)

var smallCode = canvas.Style{Font: canvas.Mono, Size: 11}

// columns shows where each thread stands, as many at a time as fit.
type columns struct{ first int }

// lay takes the columns off the top of the room, and returns where each thread's begins.
// Their height does not depend on where the threads stand, or the log would jump at every step.
func (c *columns) lay(u ui, room *canvas.Rect, view *frame.Stepping) map[string]float64 {
	neighbours := room.H > 240
	height := widget.RowHeight + 8 + smallCode.LineHeight() + 2*widget.Small.LineHeight()
	if neighbours {
		height += 2 * smallCode.LineHeight()
	}
	band, all, places := room.CutTop(height), steppable(view), map[string]float64{}
	room.CutTop(4)
	band.W += 4
	if len(all) < len(view.Columns) && band.W-idleColumn >= roomyColumn*float64(len(all)) {
		layColumn(u, band.CutLeft(idleColumn), &view.Columns[0], 0, neighbours, false)
	}
	fit := max(int(band.W/narrowestColumn), 1)
	if len(all) > fit {
		pager := band.CutRight(widget.RowHeight + 4)
		pager.W -= 4
		fit = max(int(band.W/narrowestColumn), 1)
		if dimmable(u, pager.CutTop(height/2-2), widget.Button{Icon: widget.Closed, Tip: "The next threads"}, c.first+fit < len(all)) {
			c.first += fit
		}
		if dimmable(u, pager.CutBottom(height/2-2), widget.Button{Icon: back, Tip: "The threads before these"}, c.first > 0) {
			c.first -= fit
		}
	}
	c.first = max(min(c.first, len(all)-fit), 0)
	shown := all[c.first:min(c.first+fit, len(all))]
	width := math.Floor(band.W / float64(len(shown)))
	for i := range shown {
		places[shown[i].Thread] = band.X
		layColumn(u, band.CutLeft(width), &shown[i], c.first+i+1, neighbours, !view.InPast || view.CannotUndo == "")
	}
	return places
}

func layColumn(u ui, card canvas.Rect, column *frame.Column, number int, neighbours, usable bool) {
	card.W -= 4
	u.FillRounded(card, 4, widget.Band)
	room, paint := card.Inset(5, 3), widget.Bright
	head := room.CutTop(widget.RowHeight).Inset(0, 1)
	layWays(u, &head, column, number, usable)
	layThreadDot(u, &head, column.Color)
	if column.Ended {
		paint = widget.Muted
	}
	head.CutLeft(u.Label(head, widget.Left, column.Thread, widget.Strong, paint) + 6)
	_, line, _ := strings.Cut(column.Place, ":")
	for _, place := range []string{column.Place, "line " + line, line} {
		if line != "" && u.Width(place, widget.Small) <= head.W {
			u.Label(head, widget.Left, place, widget.Small, widget.Muted)
			break
		}
	}
	room.CutTop(2)
	if column.Source[1] != "" {
		laySource(u, &room, column, neighbours)
	}
	switch {
	case column.Blocked:
		paint = widget.Alarm
	case len(column.Ways) > 0:
		paint = widget.Accent
	default:
		paint = widget.Muted
	}
	lines := u.Wrap(column.Doing, widget.Small, room.W, 3)
	if len(lines) > 2 {
		u.Tip(room, column.Doing)
		lines = []string{lines[0], u.Shorten(lines[1]+" "+lines[2], widget.Small, room.W)}
	}
	u.Lines(&room, lines, widget.Small, paint)
}

// layWays takes a button off the right of the row for each way in which the thread can go on.
func layWays(u ui, row *canvas.Rect, column *frame.Column, number int, usable bool) {
	for way := len(column.Ways) - 1; way >= 0; way-- {
		words := column.Ways[way]
		button := widget.Button{Text: cmp.Or(words, "Step"), Tip: column.Thread + ": " + cmp.Or(words, "take one step")}
		if way == 0 && number < 10 {
			button.Tip += fmt.Sprintf(" (Ctrl+%d)", number)
		}
		room := max(row.W-u.Width(column.Thread, widget.Strong)-16, row.W/4) / float64(way+1)
		if strings.HasPrefix(words, "flush") {
			button.Text = "Flush"
		}
		if u.Room(button) > room {
			button.Text, button.Icon = "", widget.Step
			if len(column.Ways) > 1 {
				button.Text, button.Icon = fmt.Sprint(way+1), nil
			}
		}
		if dimmable(u, row.CutRight(min(u.Room(button), max(room, 18))), button, usable) {
			u.send(frame.StepThread{Thread: column.Thread, Way: way})
		}
		row.CutRight(3)
	}
}

// laySource shows the thread's line between its neighbours, or in their place if it needs their room.
func laySource(u ui, room *canvas.Rect, column *frame.Column, neighbours bool) {
	pitch, line := smallCode.LineHeight(), strings.TrimSpace(column.Source[1])
	if neighbours && u.Width(column.Source[1], smallCode) > room.W {
		block, lines := room.CutTop(3*pitch), u.Wrap(line, smallCode, room.W, 3)
		block.H = float64(len(lines)) * pitch
		u.Fill(block.Inset(-3, 0), widget.Raised)
		u.Tip(block, line)
		u.Lines(&block, lines, smallCode, widget.Bright)
		return
	}
	if neighbours {
		line = column.Source[1]
		u.Label(room.CutTop(pitch), widget.Left, column.Source[0], smallCode, widget.Muted)
	}
	row := room.CutTop(pitch)
	u.Fill(row.Inset(-3, 0), widget.Raised)
	u.Label(row, widget.Left, line, smallCode, widget.Bright)
	if neighbours {
		u.Label(room.CutTop(pitch), widget.Left, column.Source[2], smallCode, widget.Muted)
	}
}
