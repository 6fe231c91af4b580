package sandbox

import lua "github.com/yuin/gopher-lua"

// Offer sets a global that older scripts may have used for something of their own. It is withdrawn when code that
// assigns to that name anywhere is compiled, so such a script finds it nil at first, as it always did.
func (s *State) Offer(name string, value lua.LValue) {
	if s.offered == nil {
		s.offered = map[string]lua.LValue{}
	}
	s.offered[name] = value
	s.L.SetGlobal(name, value)
}

func (s *State) withdraw(assigned map[string]bool) {
	for name, value := range s.offered {
		if !assigned[name] {
			continue
		}
		if globals := s.L.G.Global; globals.RawGetString(name) == value {
			globals.RawSetString(name, lua.LNil)
		}
		delete(s.offered, name)
	}
}
