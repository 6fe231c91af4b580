package sandbox

import (
	"fmt"
	"maps"
	"reflect"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
)

// ToString is Lua's tostring, for use in a Go function that Lua called.
func ToString(L *lua.LState, v lua.LValue) string {
	text, ok := number.Text(tostring(L, v))
	if !ok {
		fail(L, "'__tostring' must return a string")
	}
	return text
}

func tostring(L *lua.LState, v lua.LValue) lua.LValue {
	if text, ok := number.Text(v); ok {
		return lua.LString(text)
	}
	if method := L.GetMetaField(v, "__tostring"); method != lua.LNil {
		return callOne(L, method, v)
	}
	if v == lua.LNil || v.Type() == lua.LTBool {
		return lua.LString(v.String())
	}
	return lua.LString(fmt.Sprintf("%v: #%d", v.Type(), serialsOf(L).of(v)))
}

func serialsOf(L *lua.LState) *serials {
	return L.G.Registry.RawGetString(serialsKey).(*lua.LUserData).Value.(*serials)
}

const serialsKey = "serials" // in the state's registry

// serials number values in the order in which they are first shown. Like addresses
// they tell values apart; unlike addresses they are the same in every run.
type serials struct {
	numbers       map[weak.Pointer[byte]]int
	last, pruneAt int
}

func (s *serials) copy() serials { return serials{maps.Clone(s.numbers), s.last, s.pruneAt} }

func (s *serials) of(v lua.LValue) int {
	key := weak.Make((*byte)(reflect.ValueOf(v).UnsafePointer()))
	if serial, ok := s.numbers[key]; ok {
		return serial
	}
	if len(s.numbers) >= s.pruneAt {
		maps.DeleteFunc(s.numbers, func(p weak.Pointer[byte], _ int) bool { return p.Value() == nil })
		s.pruneAt = 2*len(s.numbers) + 1024
	}
	s.last++
	s.numbers[key] = s.last
	return s.last
}
