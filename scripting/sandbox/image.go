package sandbox

import (
	"maps"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// Image is a state's globals, locals and coroutines at one moment between calls.
type Image struct {
	*vm.Image
	state   *State
	shown   serials
	offered map[string]lua.LValue
}

// TakeImage covers all that the globals, the kept values and the given ones lead to. It calls inside once for each
// userdata among them, to learn which values that holds.
func (s *State) TakeImage(roots []lua.LValue, inside func(*lua.LUserData) []lua.LValue) *Image {
	roots = append(roots, s.L.G.Global, s.L.GetMetatable(lua.LString("")))
	for _, list := range s.kept {
		roots = append(roots, list()...)
	}
	return &Image{vm.TakeImage(roots, inside), s, serialsOf(s.L).copy(), maps.Clone(s.offered)}
}

// Restore puts the state back as it was, and opens it again if it has been closed since.
func (m *Image) Restore() {
	m.Image.Restore()
	m.state.closed, m.state.offered = false, maps.Clone(m.offered)
	*serialsOf(m.state.L) = m.shown.copy()
	m.state.runner.guard.due.Store(true) // Close stopped the timer, and only a check starts it again
}

// NewIterator returns a Go function that keeps a position, marked so that an Image can tell of it.
func NewIterator(L *lua.LState, next lua.LGFunction) *lua.LFunction {
	return L.NewClosure(next, lua.LTrue)
}
