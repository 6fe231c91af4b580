package scenario

import (
	"slices"

	"rubble/engine/frame"
)

// keyboard is what the script knows of the keys.
type keyboard struct {
	held     map[string]bool // as the script was last told
	released []string        // of which it has yet to be told
}

// key tells the script of a key. A release that comes while an error halts the run is kept for later,
// or the script would take the key to be held for ever.
func (s *session) key(key frame.Key) error {
	if !s.halted() {
		s.keys.held[key.Name] = key.Down
		return s.hook(s.run.Script.Key(key.Name, key.Down))
	}
	if !key.Down && s.keys.held[key.Name] && !slices.Contains(s.keys.released, key.Name) {
		s.keys.released = append(s.keys.released, key.Name)
	}
	return nil
}

func (s *session) releaseKeys() error {
	released := s.keys.released
	s.keys.released = nil
	for _, name := range released {
		if err := s.key(frame.Key{Name: name}); err != nil {
			return err
		}
	}
	return nil
}
