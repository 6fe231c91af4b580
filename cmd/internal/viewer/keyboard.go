package viewer

import (
	"maps"
	"slices"

	"rubble/engine/frame"
)

type modifiers struct{ control, shift bool }

// keystroke is a key going down, or repeating while it is held.
type keystroke struct {
	modifiers
	code   int // tells the physical key, whatever the layout
	name   string
	repeat bool
}

// consoleKey names the key left of 1, whatever it types, and any other that types a backquote.
const consoleKey = "`"

func (k keystroke) chord() string {
	if k.control {
		return "ctrl+" + k.name
	}
	return k.name
}

func (k keystroke) isFunctionKey() bool { return len(k.name) > 1 && k.name[0] == 'f' }

// reserved reports whether the window keeps a key that it has no use for yet, so that no script comes to rely on it.
func (k keystroke) reserved() bool {
	modifier := k.name == "ctrl" || k.name == "shift" || k.name == "alt"
	return k.isFunctionKey() || k.control && !modifier
}

// passesFields reports whether a key is a shortcut even while the user types.
func (k keystroke) passesFields() bool { return k.isFunctionKey() || k.control }

// keyboard tells the script of keys. Keys that share a name, like the two shifts, act as one.
type keyboard struct {
	send  func(frame.Command)
	held  map[int]string // by code, the names of the keys that the script believes to be down
	spent bool           // the last key was a shortcut, so the characters that follow it are not for a field
	last  string         // the name of the last key
	dead  bool           // the last key opened the console and typed nothing: it is an accent for the next
}

func (k *keyboard) press(key keystroke) {
	if !k.holds(key.name) {
		k.send(frame.Key{Name: key.name, Down: true})
	}
	k.held[key.code] = key.name
}

// release tells the script of a release only if it heard of the press.
func (k *keyboard) release(code int) {
	name := k.held[code]
	delete(k.held, code)
	k.spent = false
	if name != "" && !k.holds(name) {
		k.send(frame.Key{Name: name})
	}
}

func (k *keyboard) releaseAll() {
	for code := range k.held {
		k.release(code)
	}
}

func (k *keyboard) holds(name string) bool {
	return slices.Contains(slices.Collect(maps.Values(k.held)), name)
}
