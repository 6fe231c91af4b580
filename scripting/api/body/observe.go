package body

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// Observe has before called each time that the script is about to read or write a body's field, or to look up a method.
// If it reports true, after gets the value that was read or written. A state that is never observed pays nothing.
func (h *Handles) Observe(before func(L *lua.LState, id world.ID, name string, writes bool) bool, after func(lua.LValue)) {
	h.vectors.Copies = nil // before may wait for other code to run
	meta := h.class.New(Handle{}).Metatable.(*lua.LTable)
	for event, writes := range map[string]bool{"__index": false, "__newindex": true} {
		access := meta.RawGetString(event).(*lua.LFunction).GFunction
		meta.RawSetString(event, h.state.NewFunction(func(L *lua.LState) int {
			name, isName := L.Get(2).(lua.LString)
			tells := isName && before(L, Of(L.Get(1)).ID, string(name), writes)
			results := access(L)
			if tells {
				after(L.Get(-1))
			}
			return results
		}))
	}
}

// NextID returns the id that the next body will get.
func (h *Handles) NextID() world.ID { return h.sim.NextID() }
