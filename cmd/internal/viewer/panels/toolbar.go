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

// toggle is a button that switches a part of the window on and off.
type toggle struct {
	text, tip string
	on        bool
	flip      func()
}

// layToolbar lays out the buttons in order of need, for as long as there is room.
func layToolbar(u ui, r canvas.Rect, c Content, speed *speed, openPicker func(), toggles []toggle) {
	u.Panel(r, 0, widget.Docked)
	u.Fill(r.CutBottom(1), widget.Rule)
	f, row := c.Frame, r.Inset(8, 5)
	left := func(button widget.Button) bool { return u.Room(button) <= row.W && u.LeftButton(&row, button) }

	title := u.Shorten(cmp.Or(f.Title, "Rubble"), widget.Plain, r.W/6)
	if left(widget.Button{Text: title, Icon: widget.Opened, Tip: "Open a scenario or a lesson (F2)"}) {
		openPicker()
	}
	row.CutLeft(6)
	pause := widget.Button{Icon: widget.Pause, Tip: "Pause (Space)"}
	if f.Paused {
		pause = widget.Button{Icon: widget.Play, Tip: "Resume (Space)", On: true}
	}
	if left(pause) {
		u.send(frame.TogglePause{})
	}
	if left(widget.Button{Icon: widget.Step, Tip: "Run one frame (.)"}) {
		u.send(frame.StepOnce{})
	}
	if left(widget.Button{Icon: widget.Undo, Tip: "Restart (Ctrl+R)"}) {
		u.send(frame.Restart{})
	}
	for _, t := range toggles {
		if button := (widget.Button{Text: t.text, Tip: t.tip, On: t.on}); u.Room(button) <= row.W && u.RightButton(&row, button) {
			t.flip()
		}
	}
	if row.W > 116 {
		row.CutLeft(6)
		speed.lay(u, &row, f)
	}
	laySummary(u, row.Inset(gap, 0), f, c.Fps)
}

// laySummary gives each figure a place as wide as its digits could be, so that its neighbours stand still.
func laySummary(u ui, row canvas.Rect, f *frame.Frame, fps float64) {
	if f.Threads.Mode == "" {
		return
	}
	rate := "–"
	if fps >= 9.5 {
		rate = fmt.Sprintf("%.0f", fps)
	} else if fps > 0 {
		rate = fmt.Sprintf("%.1f", fps)
	}
	for _, figure := range []figure{{"fps", rate}, {"time", clock(f.Time, f.Space.Dt)}, {"bodies", count(uint64(len(f.Bodies)))}, {"hits", count(f.Hits)}} {
		label, value := u.Width(figure.label+" ", widget.Plain), u.Width(strings.Repeat("0", max(len(figure.value), 3)), widget.Strong)
		if label+value > row.W {
			return
		}
		u.Label(row.CutLeft(label), widget.Left, figure.label, widget.Plain, widget.Muted)
		u.Label(row.CutLeft(value+gap), widget.Left, figure.value, widget.Strong, widget.Bright)
	}
}
