package viewer

import (
	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
)

// exit is the user's way out of a scenario, by closing the window or by opening another. It asks first if tuning
// would be lost.
type exit struct {
	feed     *feed
	question *panels.Question // nil unless it is being asked
	next     *frame.Open      // where the user is going; nil is out of the window
	closing  bool
}

// close closes the window. Told twice it does not wait for an answer, and the scenario keeps the tuning aside.
func (e *exit) close() {
	if e.question != nil && e.next == nil {
		e.leave(false)
	} else {
		e.ask(nil, "Save the tuning before the window closes?")
	}
}

// send passes a command on to the scenario, unless it is one that needs an answer first.
func (e *exit) send(command frame.Command) {
	if open, isOpen := command.(frame.Open); isOpen {
		e.ask(&open, "Save the tuning before another scenario opens?")
	} else {
		e.feed.send(command)
	}
}

func (e *exit) ask(next *frame.Open, title string) {
	e.next = next
	e.question = &panels.Question{
		Title: title, Save: e.save, Discard: func() { e.leave(true) }, Cancel: func() { e.question = nil },
	}
	e.proceed()
}

func (e *exit) save() {
	e.question.Saving, e.question.Since = true, lastSerial(e.feed.frame.Notices)
	e.feed.send(frame.SaveParams{})
	e.proceed()
}

// proceed leaves once there is nothing to lose. A stalled scenario saves as it ends, so the window need not wait.
func (e *exit) proceed() {
	if e.question != nil && (len(e.feed.frame.Unsaved) == 0 || e.question.Saving && e.next == nil && e.feed.stalled) {
		e.leave(false)
	}
}

func (e *exit) leave(discard bool) {
	e.question = nil
	if e.next != nil {
		e.feed.send(frame.Open{Name: e.next.Name, DiscardTuning: discard})
		return
	}
	if discard {
		e.feed.link.DiscardTuning()
	}
	e.closing = true
}

// answer takes every key while the question is asked.
func (e *exit) answer(key keystroke) {
	if key.repeat {
		return
	}
	switch key.chord() {
	case "enter", "ctrl+s":
		e.question.Save()
	case "ctrl+d":
		e.question.Discard()
	case "escape":
		e.question.Cancel()
	case "ctrl+q":
		e.close()
	}
}
