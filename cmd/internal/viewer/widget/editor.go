package widget

import (
	"slices"
	"strings"
	"unicode"
)

// mostTyped bounds what a paste can put in a field, in characters.
const mostTyped = 1 << 16

// editor is a line of text being typed. What lies between its anchor and its caret is selected.
type editor struct {
	text          []rune
	caret, anchor int
}

func (e *editor) set(text string) {
	e.text = []rune(text)
	e.caret, e.anchor = len(e.text), len(e.text)
}

func (e *editor) selection() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

// insert replaces the selection. It keeps line breaks, which end a pasted Lua comment.
func (e *editor) insert(text string) {
	from, to := e.selection()
	added := []rune(text)
	added = added[:min(len(added), max(mostTyped-len(e.text)+to-from, 0))]
	e.text = slices.Replace(e.text, from, to, added...)
	e.caret, e.anchor = from+len(added), from+len(added)
}

// beside returns the place one character or one word from the caret, in a direction of -1 or 1.
func (e *editor) beside(direction int, byWord bool) int {
	at, inWord := e.caret, false
	for next := at + min(direction, 0); next >= 0 && next < len(e.text); next += direction {
		letter := unicode.IsLetter(e.text[next]) || unicode.IsDigit(e.text[next]) || e.text[next] == '_'
		if inWord && !letter {
			break
		}
		at, inWord = at+direction, letter
		if !byWord {
			break
		}
	}
	return at
}

// Key is a key that goes down in a field.
type Key struct {
	Name           string
	Control, Shift bool
}

func (e *editor) press(key Key, clipboard Clipboard) {
	from, to := e.selection()
	move := func(caret int) {
		e.caret = caret
		if !key.Shift {
			e.anchor = caret
		}
	}
	switch name := key.Name; {
	case name == "left" && from < to && !key.Shift:
		move(from)
	case name == "right" && from < to && !key.Shift:
		move(to)
	case name == "left":
		move(e.beside(-1, key.Control))
	case name == "right":
		move(e.beside(1, key.Control))
	case name == "home":
		move(0)
	case name == "end":
		move(len(e.text))
	case name == "backspace" || name == "delete":
		if from == to {
			e.caret = e.beside(map[string]int{"backspace": -1, "delete": 1}[name], key.Control)
		}
		e.insert("")
	case name == "v" && key.Control || name == "insert" && key.Shift:
		e.insert(strings.TrimRight(strings.ReplaceAll(clipboard.GetClipboardString(), "\r", ""), "\n"))
	case !key.Control:
	case name == "a":
		e.anchor, e.caret = 0, len(e.text)
	case name == "u":
		e.set("")
	case (name == "c" || name == "x") && from < to:
		clipboard.SetClipboardString(string(e.text[from:to]))
		if name == "x" {
			e.insert("")
		}
	}
}
