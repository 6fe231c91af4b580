package panels

import (
	"cmp"
	"fmt"
	"strings"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

const (
	stepsHeight = 340.0
	noSubjects  = "There is nothing to step yet. This view shows the threads that the script starts with thread(), " +
		"the functions that it gives to explore(), and in async mode the engine's two workers."
	noSubject  = "Pick an explored function above, to watch its failing order or to step its threads in an order of your own."
	pastAdvice = "Step a thread to go on from here, in another order."
)

var (
	toStart = widget.Icon{{{X: -4, Y: -4}, {X: -4, Y: 4}}, {{X: 3, Y: -4}, {X: -1, Y: 0}, {X: 3, Y: 4}}}
	toEnd   = widget.Icon{{{X: 4, Y: -4}, {X: 4, Y: 4}}, {{X: -3, Y: -4}, {X: 1, Y: 0}, {X: -3, Y: 4}}}
	back    = widget.Icon{{{X: 2, Y: -4}, {X: -2, Y: 0}, {X: 2, Y: 4}}}
)

// steps is the stepping view: a column for each thread, over a log of their steps.
type steps struct {
	columns columns
	log     stepLog
}

func (s *steps) lay(u ui, heading, r canvas.Rect, f *frame.Frame) {
	view := &f.Stepping
	if view.Subject != "" {
		layStepButtons(u, heading, view)
	}
	room := r.Inset(padding, 6)
	laySubjects(u, &room, view)
	switch {
	case len(view.Subjects) == 0:
		u.Paragraph(&room, noSubjects, widget.Plain, widget.Muted)
	case view.Subject == "":
		u.Paragraph(&room, noSubject, widget.Plain, widget.Muted)
	default:
		places := s.columns.lay(u, &room, view)
		layFinding(u, &room, view)
		s.log.lay(u, canvas.Rect{X: r.X, Y: room.Y, W: r.W, H: room.H}, view, places)
	}
}

// dimmable is a button that is drawn faint, and ignores the pointer, unless it can be used.
func dimmable(u ui, r canvas.Rect, button widget.Button, usable bool) (pressed bool) {
	if usable {
		return u.Button(r, button)
	}
	u.Inert(func() { u.Button(r, button) })
	u.FillRounded(r, widget.Rounding-1, canvas.Color{R: 24, G: 29, B: 42, A: 180})
	return false
}

func layStepButtons(u ui, row canvas.Rect, view *frame.Stepping) {
	isOrder := view.Schedule != ""
	add := func(button widget.Button, usable bool, command frame.Command) {
		if width := u.Room(button); width <= row.W && dimmable(u, row.CutLeft(width), button, usable) {
			u.send(command)
		}
		row.CutLeft(4)
	}
	switch {
	case isOrder && view.Playing:
		add(widget.Button{Icon: widget.Pause, On: true, Tip: "Stop playing the order"}, true, frame.PlayOrder{})
	case isOrder:
		add(widget.Button{Icon: widget.Play, Tip: "Play the order, a step at a time"}, view.Back+view.Forward > 0, frame.PlayOrder{On: true})
	case view.Held:
		add(widget.Button{Text: "Release", On: true, Tip: "Let the threads run freely"}, true, frame.HoldThreads{})
	default:
		add(widget.Button{Text: "  Hold  ", Tip: "Stop each thread before its next step"}, true, frame.HoldThreads{On: true})
	}
	add(widget.Button{Icon: toStart, Tip: "Go to the first step"}, view.Back > 0, frame.SeekStep{By: -view.Back})
	add(widget.Button{Icon: back, Tip: "Go back a step (Ctrl and a comma)"}, view.Back > 0, frame.SeekStep{By: -1})
	add(widget.Button{Icon: widget.Closed, Tip: "Go forward a step (Ctrl and a period)"}, view.Forward > 0, frame.SeekStep{By: 1})
	add(widget.Button{Icon: toEnd, Tip: "Go to the last step"}, view.Forward > 0, frame.SeekStep{By: view.Forward})
	if view.Deadlocked {
		add(breakButton, true, frame.BreakDeadlock{})
	}
	if !isOrder {
		return
	}
	row.CutLeft(4)
	row.CutLeft(u.Label(row, widget.Left, fmt.Sprintf("%d of %d", view.Back, view.Back+view.Forward), widget.Plain, widget.Muted))
	if field := row.CutRight(min(row.W-gap, 320)); field.W > 60 {
		subject := view.Subject
		u.Tip(field, "The schedule of this order. Paste another, and press Enter")
		u.Field(field, widget.Field{Name: "schedule", Text: view.Schedule, Enter: func(text string) {
			u.send(frame.Watch{Subject: subject, Schedule: text})
		}})
	}
}

func laySubjects(u ui, room *canvas.Rect, view *frame.Stepping) {
	if len(view.Subjects) == 0 || len(view.Subjects) == 1 && view.Subject != "" && view.Schedule == "" {
		return
	}
	if picked := u.Chips(room, view.Subjects, view.Subject); picked >= 0 && view.Subjects[picked] == view.Subject {
		u.send(frame.Watch{})
	} else if picked >= 0 {
		u.send(frame.Watch{Subject: view.Subjects[picked]})
	}
	room.CutTop(6)
}

// layFinding takes what is wrong, if anything is, off the bottom of the room.
func layFinding(u ui, room *canvas.Rect, view *frame.Stepping) {
	// The rest of a deadlock's report is in the columns.
	text, _, _ := strings.Cut(view.Finding, "\n")
	paint, ground := widget.Teal, widget.Band
	if view.InPast {
		text, paint = "This is how they stood. "+cmp.Or(view.CannotUndo, pastAdvice), widget.Amber
	} else if view.IsFault {
		paint, ground = widget.Rose, widget.Wine
	}
	if text == "" {
		return
	}
	lines := u.Wrap(text, widget.Plain, room.W-2*gap, 2)
	band := room.CutBottom(float64(len(lines))*widget.Plain.LineHeight() + 4)
	room.CutBottom(3)
	u.FillRounded(band, 4, ground)
	u.Tip(band, view.Finding)
	u.Lines(new(band.Inset(gap, 2)), lines, widget.Plain, paint)
}

// steppable returns the columns but for that of a main thread which runs the hooks.
func steppable(view *frame.Stepping) []frame.Column {
	if view.Schedule == "" && len(view.Columns) > 0 {
		return view.Columns[1:]
	}
	return view.Columns
}

// StepNumbered steps one of the threads on show, counted from 1, in the first way that it has.
func StepNumbered(send func(frame.Command), view *frame.Stepping, number int) {
	if columns := steppable(view); number <= len(columns) {
		send(frame.StepThread{Thread: columns[number-1].Thread})
	}
}
