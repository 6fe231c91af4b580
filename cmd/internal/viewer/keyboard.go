package viewer

import (
	"rubble/cmd/internal/viewer/widget"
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

type keyboard struct {
	held  map[int]string // by code, the names of the keys that the script believes to be down
	spent bool           // the last key was a shortcut, so the character that follows it is not for a field
}

func (k keystroke) isFunctionKey() bool { return len(k.name) > 1 && k.name[0] == 'f' }

// spare reports whether the window keeps a key that it has no use for yet, so that no script comes to rely on it.
func (k keystroke) spare() bool {
	modifier := k.name == "ctrl" || k.name == "shift" || k.name == "alt"
	return k.isFunctionKey() || k.control && !modifier
}

// passesFields reports whether a key is a shortcut even while the user types.
func (k keystroke) passesFields() bool {
	return k.isFunctionKey() || k.name == "`" && !k.shift || k.control
}

func (s *stage) keyDown(key keystroke) {
	typing := s.board.Typing()
	if s.keyboard.spent = (!typing || key.passesFields()) && s.answer(key); s.keyboard.spent {
		s.offer(widget.Event{}) // the next key may come before the next picture, and a field may have gone
		return
	}
	_, flies := flyingKeys[key.name]
	switch {
	case typing:
		s.board.Press(widget.Key{Name: key.name, Control: key.control, Shift: key.shift})
		s.layout.touched = true
	case key.name == "" || key.repeat || key.spare() || s.keyboard.held[key.code] != "":
	case s.Flying && flies:
		s.flight.keys[key.code] = key.name
	default:
		if !s.keyboard.holds(key.name) {
			s.Send(frame.Key{Name: key.name, Down: true})
		}
		s.keyboard.held[key.code] = key.name
	}
}

// typed takes a character, which comes after the key that made it.
func (s *stage) typed(character rune) {
	if s.board.Typing() && !s.keyboard.spent {
		s.board.Type(character)
		s.layout.touched = true
	}
	s.keyboard.spent = false
}

// keyUp tells the script of a release if it heard of the press. Keys that share a name, like the two
// shifts, act as one.
func (s *stage) keyUp(code int) {
	name := s.keyboard.held[code]
	delete(s.keyboard.held, code)
	delete(s.flight.keys, code)
	if s.keyboard.spent = false; name != "" && !s.keyboard.holds(name) {
		s.Send(frame.Key{Name: name})
	}
}

func (k keyboard) holds(name string) bool {
	for _, held := range k.held {
		if held == name {
			return true
		}
	}
	return false
}
