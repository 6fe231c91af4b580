package sandbox

import (
	"fmt"
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// ToString is Lua's tostring, for use in a Go function that Lua called.
func ToString(L *lua.LState, v lua.LValue) string {
	s := stateOf(L)
	text, ok := asString(s.tostring(L, v))
	if !ok {
		s.fail(L, "'__tostring' must return a string")
	}
	return text
}

func (s *State) tostring(L *lua.LState, v lua.LValue) lua.LValue {
	if text, ok := asString(v); ok {
		return lua.LString(text)
	}
	if method := metamethod(L, v, "__tostring"); method != lua.LNil {
		return callOne(L, method, v)
	}
	var serial int
	switch v := v.(type) {
	case *lua.LTable:
		serial = serialOf(&s.serials, v)
	case *lua.LFunction:
		serial = serialOf(&s.serials, v)
	case *lua.LUserData:
		serial = serialOf(&s.serials, v)
	case *lua.LState:
		serial = serialOf(&s.serials, v)
	default:
		return lua.LString(v.String())
	}
	return lua.LString(fmt.Sprintf("%v: #%d", v.Type(), serial))
}

// serials number values in the order in which they are first shown. Like addresses
// they tell values apart; unlike addresses they are the same in every run.
type serials struct {
	numbers       map[weakValue]int
	last, pruneAt int
}

type weakValue interface{ gone() bool }

type weakPointer[T any] struct{ weak.Pointer[T] }

func (p weakPointer[T]) gone() bool { return p.Value() == nil }

func serialOf[T any](s *serials, value *T) int {
	key := weakPointer[T]{weak.Make(value)}
	if serial, ok := s.numbers[key]; ok {
		return serial
	}
	if s.numbers == nil {
		s.numbers = map[weakValue]int{}
	}
	if len(s.numbers) >= s.pruneAt {
		maps.DeleteFunc(s.numbers, func(v weakValue, _ int) bool { return v.gone() })
		s.pruneAt = 2*len(s.numbers) + 1024
	}
	s.last++
	s.numbers[key] = s.last
	return s.last
}
