package panels

import (
	"cmp"
	"fmt"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const toolbarHeight = 36.0

// layToolbar lays out the buttons in order of need, for as long as there is room.
func (b *Board) layToolbar(r canvas.Rect) {
	b.Panel(r, 0, widget.Docked)
	b.Fill(r.CutBottom(1), widget.Rule)
	f, row := b.Frame, r.Inset(8, 5)
	left := func(button widget.Button) bool { return b.Room(button) <= row.W && b.LeftButton(&row, button) }
	right := func(button widget.Button) bool { return b.Room(button) <= row.W && b.RightButton(&row, button) }

	title := b.Shorten(cmp.Or(f.Title, "Rubble"), widget.Plain, r.W/6)
	if left(widget.Button{Text: title, Icon: widget.Opened, Tip: "Open a scenario or a lesson (F2)"}) {
		b.ToggleDialog(Picker)
	}
	row.CutLeft(6)
	pause := widget.Button{Icon: widget.Pause, Tip: "Pause (Space)"}
	if f.Paused {
		pause = widget.Button{Icon: widget.Play, Tip: "Resume (Space)", On: true}
	}
	if left(pause) {
		b.host.Send(frame.TogglePause{})
	}
	if left(widget.Button{Icon: widget.Step, Tip: "Run one frame (.)"}) {
		b.host.Send(frame.StepOnce{})
	}
	if left(widget.Button{Icon: widget.Undo, Tip: "Restart (Ctrl+R)"}) {
		b.host.Send(frame.Restart{})
	}
	if right(widget.Button{Text: "?", Tip: "List the keys (F1)"}) {
		b.ToggleDialog(Help)
	}
	if right(widget.Button{Text: "Sidebar", On: b.showsSidebar(), Tip: "Controls, plots and figures (Ctrl+B)"}) {
		b.ToggleSidebar()
	}
	if right(widget.Button{Text: "Console", On: b.dock == Console, Tip: "What the script prints, and a Lua prompt (`)"}) {
		b.ToggleDock(Console)
	}
	if right(widget.Button{Text: "Threads", On: b.dock == Timeline, Tip: "What each thread does, over time (F3)"}) {
		b.ToggleDock(Timeline)
	}
	if right(widget.Button{Text: "Fly", On: b.Flying, Tip: "Fly the camera with W, A, S, D, Q and E (F4)"}) {
		b.host.ToggleFlying()
	}
	if row.W > 116 {
		row.CutLeft(6)
		b.layPace(&row)
	}
	b.laySummary(row.Inset(gap, 0))
}

func (b *Board) layPace(row *canvas.Rect) {
	if b.LeftButton(row, widget.Button{Text: "−", Tip: "Slower (F9)"}) {
		b.Hasten(0.5)
	}
	pace := cmp.Or(b.Frame.TimeScale, 1)
	text := widget.Number(pace) + "×"
	if pace < 1 {
		text = "1/" + widget.Number(1/pace) + "×"
	}
	if b.Button(row.CutLeft(48), widget.Button{Text: text, On: pace != 1, Tip: "The speed of play. Click for real time"}) {
		b.host.Send(frame.SetTimeScale{Scale: 1})
	}
	row.CutLeft(4)
	if b.LeftButton(row, widget.Button{Text: "+", Tip: "Faster (F10)"}) {
		b.Hasten(2)
	}
}

// Hasten multiplies the speed of play.
func (b *Board) Hasten(factor float64) {
	b.host.Send(frame.SetTimeScale{Scale: min(max(factor*cmp.Or(b.Frame.TimeScale, 1), frame.SlowestTime), frame.FastestTime)})
}

// laySummary gives each figure a place as wide as its digits could be, so that its neighbours stand still.
func (b *Board) laySummary(row canvas.Rect) {
	f := b.Frame
	if f.Threads.Mode == "" {
		return
	}
	rate := "–"
	if b.Fps >= 9.5 {
		rate = fmt.Sprintf("%.0f", b.Fps)
	} else if b.Fps > 0 {
		rate = fmt.Sprintf("%.1f", b.Fps)
	}
	for _, figure := range []figure{{"fps", rate}, {"time", clock(f.Time, f.Space.Dt)}, {"bodies", count(uint64(len(f.Bodies)))}, {"hits", count(f.Hits)}} {
		label, value := b.Width(figure.label+" ", widget.Plain), b.Width(strings.Repeat("0", max(len(figure.value), 3)), widget.Strong)
		if label+value > row.W {
			return
		}
		b.Label(row.CutLeft(label), widget.Left, figure.label, widget.Plain, widget.Muted)
		b.Label(row.CutLeft(value+gap), widget.Left, figure.value, widget.Strong, widget.Bright)
	}
}
