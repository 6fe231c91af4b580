package scenario

import (
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/run"
)

// keyboard is what the script knows of the keys and the pointer.
type keyboard struct {
	run.User
	dragging bool            // the script has heard a drag start, and not end
	owed     []frame.Command // releases of which it has yet to be told
}

// key tells the script of a key. A release that comes while an error halts the run is kept for later,
// or the script would take the key to be held for ever.
func (s *session) key(key frame.Key) error {
	if !s.halted() {
		s.keys.Held[key.Name] = key.Down
		return s.hook(s.run.Script.Key(key.Name, key.Down))
	}
	if !key.Down && s.keys.Held[key.Name] && !slices.Contains(s.keys.owed, frame.Command(key)) {
		s.keys.owed = append(s.keys.owed, key)
	}
	return nil
}

// scriptDrag tells the script of a drag whose start it has heard. Its end is kept like a key's release.
func (s *session) scriptDrag(drag frame.ScriptDrag) error {
	ends := drag.Phase == frame.DragEnd
	s.keys.Pointer = frame.Pointer{From: drag.From, Dir: drag.Dir, Down: !ends}
	switch {
	case !s.keys.dragging && drag.Phase != frame.DragStart:
	case !s.halted():
		s.keys.dragging = !ends
		return s.hook(s.run.Sketch.Dragging(func() error { return s.run.Script.Drag(drag.Phase, drag.From, drag.Dir) }))
	case ends:
		s.keys.owed = append(s.keys.owed, drag)
	}
	return nil
}

func (s *session) releaseKeys() error {
	owed := s.keys.owed
	s.keys.owed = nil
	for _, release := range owed {
		if err := s.handle(release, nil); err != nil {
			return err
		}
	}
	return nil
}

// restart forgets what the old script was owed, as the new one has heard of no press.
func (k *keyboard) restart() {
	for _, release := range k.owed {
		if key, isKey := release.(frame.Key); isKey {
			delete(k.Held, key.Name)
		}
	}
	k.owed, k.dragging = nil, false
}
