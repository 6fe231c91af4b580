package widget

import (
	"sort"
	"strings"

	"rubble/engine/render/canvas"
)

// Field is a line to type in.
type Field struct {
	Name   string
	Text   string // shown until the user types, and then replaced
	Enter  func(text string)
	Prompt *Prompt // nil for a value, which is entered also by leaving the field
}

// Prompt is the state of a field that takes one line after another.
type Prompt struct {
	Hint string // shown while it is empty
	// Complete returns the words that could end a text, and how many of its last characters they replace. It may be nil.
	Complete func(text string) (words []string, replaced int)
	Offered  []string // the words among which the last Tab could not choose
	history  []string
	back     int    // how many lines up the history the user has gone
	draft    string // what was being typed before that, or before the keyboard left
}

type entry struct {
	Field
	editor
	box  canvas.Rect
	slid float64 // how far the text has gone left, to keep the caret in sight
	seen bool
}

// Typing reports whether a field has the keyboard.
func (u *UI) Typing() bool { return u.entry != nil }

// Focus gives a field the keyboard.
func (u *UI) Focus(f Field) {
	u.leaveField()
	u.entry = &entry{Field: f, seen: true}
	if f.Prompt != nil {
		u.entry.set(f.Prompt.draft)
	} else {
		u.entry.set(f.Text)
		u.entry.anchor = 0
	}
}

func (u *UI) leaveField() {
	e := u.entry
	u.entry = nil
	switch {
	case e == nil:
	case e.Prompt != nil:
		e.Prompt.draft, e.Prompt.back = string(e.text), 0
	case string(e.text) != e.Text:
		e.Enter(string(e.text))
	}
}

// Type puts a character in the field that has the keyboard.
func (u *UI) Type(character rune) {
	if u.entry != nil {
		u.entry.insert(string(character))
		u.entry.withdrawOffer()
	}
}

// Press hands a key to the field that has the keyboard.
func (u *UI) Press(key Key) {
	e := u.entry
	e.withdrawOffer()
	switch prompt := e.Prompt; {
	case prompt == nil && key.Name == "escape":
		u.entry = nil
	case key.Name == "escape", prompt == nil && (key.Name == "enter" || key.Name == "tab"):
		u.leaveField()
	case key.Name == "tab" && prompt.Complete != nil:
		e.complete()
	case key.Name == "enter" && len(e.text) > 0:
		line := string(e.text)
		if last := len(prompt.history) - 1; last < 0 || prompt.history[last] != line {
			prompt.history = append(prompt.history, line)
		}
		prompt.back, prompt.draft = 0, ""
		e.set("")
		e.Enter(line)
	case prompt != nil && key.Name == "up" && prompt.back < len(prompt.history):
		if prompt.back == 0 {
			prompt.draft = string(e.text)
		}
		prompt.back++
		e.set(prompt.history[len(prompt.history)-prompt.back])
	case prompt != nil && key.Name == "down" && prompt.back > 0:
		e.set(prompt.draft)
		prompt.back--
		if prompt.back > 0 {
			e.set(prompt.history[len(prompt.history)-prompt.back])
		}
	default:
		e.press(key, u.Clipboard)
	}
}

func (e *entry) withdrawOffer() {
	if e.Prompt != nil {
		e.Prompt.Offered = nil
	}
}

// complete types as much as all the words that could stand before the caret have in common.
func (e *entry) complete() {
	words, replaced := e.Prompt.Complete(string(e.text[:e.caret]))
	if len(words) == 0 {
		return
	}
	common := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, common) {
			common = common[:len(common)-1]
		}
	}
	e.anchor = e.caret - replaced
	e.insert(common)
	if len(words) > 1 {
		e.Prompt.Offered = words
	}
}

// Field draws a field, which takes the keyboard when it is pressed.
func (u *UI) Field(r canvas.Rect, f Field) {
	typing := u.entry != nil && u.entry.Name == f.Name
	if !typing && u.Pressed(r) {
		u.Focus(f)
		typing = true
	}
	edge, inside := Raised, r.Inset(6, 0)
	if typing {
		edge = Accent
	} else if u.Over(r) {
		edge = Lit
	}
	u.FillRounded(r, 4, edge)
	u.FillRounded(r.Inset(1, 1), 3, Sunken)
	switch {
	case typing:
		u.drawEntry(r, inside)
	case f.Prompt == nil:
		u.Label(inside, Right, f.Text, Plain, Bright)
	case f.Prompt.draft != "":
		u.Label(inside, Left, f.Prompt.draft, Code, Bright)
	}
	if f.Prompt != nil && (typing && len(u.entry.text) == 0 || !typing && f.Prompt.draft == "") {
		u.Label(inside.Inset(4, 0), Left, f.Prompt.Hint, Plain, Muted)
	}
}

func (u *UI) drawEntry(box, inside canvas.Rect) {
	e, style := u.entry, Plain
	e.box, e.seen = box, true
	if e.Prompt != nil {
		style = Code
	}
	upTo := func(end int) float64 { return u.Width(string(e.text[:end]), style) }
	if held, began := u.Drag(e.Name, box); held {
		e.caret = sort.Search(len(e.text), func(i int) bool { return (upTo(i)+upTo(i+1))/2 > u.Pointer.X-inside.X+e.slid })
		if began {
			e.anchor = e.caret
		}
	}
	caret, anchor := upTo(e.caret), upTo(e.anchor)
	e.slid = max(min(e.slid, caret, upTo(len(e.text))-inside.W), caret-inside.W, 0)
	u.Clip(box.Inset(3, 1), func() {
		left := inside.X - e.slid
		u.Fill(canvas.Rect{X: left + min(caret, anchor), Y: box.Y + 3, W: max(caret-anchor, anchor-caret), H: box.H - 6}, Chosen)
		u.Text(canvas.Point{X: left, Y: box.Y + (box.H-style.LineHeight())/2}, string(e.text), style, Bright)
		u.Fill(canvas.Rect{X: left + caret, Y: box.Y + 3, W: 1.5, H: box.H - 6}, Accent)
	})
}
