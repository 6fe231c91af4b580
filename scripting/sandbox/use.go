package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// readers spares a loop the lookup of its function's notes.
type readers struct {
	proto *lua.FunctionProto
	ahead []uint8
}

// OnlyUse reports whether the result of the running Go function goes straight into one operation and nowhere else, with
// no code run in between. That is + - * /, a negation, the reading of one of its fields, a call of one of its
// methods with no arguments, or a store in a field.
//
// First is the operand whose metamethod Lua looks for first, or Go's nil if that is the result itself.
// Key is Go's nil unless the result is stored in first.
func (s *State) OnlyUse(L *lua.LState) (first, key lua.LValue, ok bool) {
	caller := vm.TopFrame(L).Parent
	if caller == nil || caller.Fn.IsG {
		return nil, nil, false
	}
	if proto := caller.Fn.Proto; proto != s.readers.proto {
		s.readers = readers{proto, s.sources.notes[proto].Readers}
	}
	if s.readers.ahead == nil || s.readers.ahead[caller.Pc-1] == 0 {
		return nil, nil, false
	}
	first, key = caller.UseOf(L, int(s.readers.ahead[caller.Pc-1]))
	return first, key, true
}
