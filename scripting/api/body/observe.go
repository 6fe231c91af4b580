package body

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

// Observe has before called each time that the script is about to read or write a body's field, or to look up a method.
// Until then, those cost nothing extra.
func (h *Handles) Observe(before func(L *lua.LState, id world.ID, name string, writes bool)) {
	meta := h.class.New(Handle{}).Metatable.(*lua.LTable)
	for event, writes := range map[string]bool{"__index": false, "__newindex": true} {
		access := meta.RawGetString(event).(*lua.LFunction).GFunction
		meta.RawSetString(event, h.state.NewFunction(func(L *lua.LState) int {
			if name, ok := L.Get(2).(lua.LString); ok {
				before(L, Of(L.Get(1)).ID, string(name), writes)
			}
			return access(L)
		}))
	}
}

// NextID returns the id that the next body will get.
func (h *Handles) NextID() world.ID { return h.sim.NextID() }
