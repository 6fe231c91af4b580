package viewer

import (
	"slices"

	"rubble/engine/frame"
)

// keystroke is a key going down, or repeating while it is held.
type keystroke struct {
	code    int // tells the physical key, whatever the layout
	name    string
	control bool
	repeat  bool
}

// keyboard holds, by code, the names of the keys that the script believes to be down.
type keyboard map[int]string

// shortcut is a key that the window answers.
type shortcut struct {
	keys    []string
	label   string
	help    string
	repeats bool
	do      func(*stage)
}

var shortcuts = []shortcut{
	{keys: []string{"space"}, label: "Space", help: "Pause or resume", do: func(s *stage) { s.link.Send(frame.TogglePause{}) }},
	{keys: []string{"."}, label: "Period (.)", help: "Run one frame", repeats: true, do: func(s *stage) { s.link.Send(frame.StepOnce{}) }},
	{keys: []string{"ctrl+r"}, label: "Ctrl+R", help: "Restart", do: func(s *stage) { s.link.Send(frame.Restart{}) }},
	{keys: []string{"f5"}, label: "F5", help: "Hold the collision worker, and advance it", repeats: true, do: advanceWorker("collisions")},
	{keys: []string{"f6"}, label: "F6", help: "Hold the movement worker, and advance it", repeats: true, do: advanceWorker("movement")},
	{keys: []string{"f7"}, label: "F7", help: "Release both workers", do: (*stage).releaseWorkers},
	{keys: []string{"home"}, label: "Home", help: "Go back to the scenario's view", do: func(s *stage) { s.moveCamera(s.rig.scripted) }},
	{keys: []string{"tab"}, label: "Tab", help: "Hide or show the figures", do: func(s *stage) { s.bare, s.stale = !s.bare, true }},
	{keys: []string{"f1"}, label: "F1", help: "Hide or show this list", do: func(s *stage) { s.help, s.stale = !s.help, true }},
	{keys: []string{"escape"}, label: "Esc", help: "Close this list, or else the window", do: (*stage).escape},
	{keys: []string{"ctrl+q"}, label: "Ctrl+Q", help: "Close the window", do: func(s *stage) { s.closing = true }},
}

func advanceWorker(name string) func(*stage) {
	return func(s *stage) { s.link.Send(frame.AdvanceWorker{Worker: name}) }
}

func (s *stage) releaseWorkers() {
	s.link.Send(frame.ReleaseWorker{Worker: "collisions"})
	s.link.Send(frame.ReleaseWorker{Worker: "movement"})
}

func (s *stage) escape() {
	s.closing, s.help, s.stale = s.closing || !s.help, false, true
}

// spare reports whether the window keeps a key that it has no use for yet, so that no script comes to rely on it.
func (k keystroke) spare() bool {
	functionKey := len(k.name) > 1 && k.name[0] == 'f'
	modifier := k.name == "ctrl" || k.name == "shift" || k.name == "alt"
	return functionKey || k.name == "`" || k.control && !modifier
}

func (s *stage) keyDown(key keystroke) {
	chord := key.name
	if key.control {
		chord = "ctrl+" + chord
	}
	for _, shortcut := range shortcuts {
		if slices.Contains(shortcut.keys, chord) {
			if shortcut.repeats || !key.repeat {
				shortcut.do(s)
			}
			return
		}
	}
	if key.name == "" || key.repeat || key.spare() || s.keyboard[key.code] != "" {
		return
	}
	if !s.keyboard.holds(key.name) {
		s.link.Send(frame.Key{Name: key.name, Down: true})
	}
	s.keyboard[key.code] = key.name
}

// keyUp tells the script of a release if it heard of the press. Keys that share a name, like the two
// shifts, act as one.
func (s *stage) keyUp(code int) {
	name := s.keyboard[code]
	delete(s.keyboard, code)
	if name != "" && !s.keyboard.holds(name) {
		s.link.Send(frame.Key{Name: name})
	}
}

func (k keyboard) holds(name string) bool {
	for _, held := range k {
		if held == name {
			return true
		}
	}
	return false
}
