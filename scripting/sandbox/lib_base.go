package sandbox

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/peek"
)

func (s *State) openBase() {
	globals := s.L.G.Global
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))
	next, nextItem := s.L.NewFunction(s.next), s.L.NewFunction(s.nextItem)
	globals.RawSetString("next", next)
	s.define(globals, []builtin{
		{"assert", s.assert},
		{"error", s.error},
		{"getmetatable", func(L *lua.LState) int { return push(L, L.GetMetatable(s.checkAny(L, 1))) }},
		{"ipairs", func(L *lua.LState) int { return push(L, nextItem, s.checkTable(L, 1), lua.LNumber(0)) }},
		{"pairs", func(L *lua.LState) int { return push(L, next, s.checkTable(L, 1), lua.LNil) }},
		{"pcall", s.pcall},
		{"print", s.printLine},
		{"rawequal", func(L *lua.LState) int { return push(L, lua.LBool(s.checkAny(L, 1) == s.checkAny(L, 2))) }},
		{"rawget", func(L *lua.LState) int { return push(L, s.checkTable(L, 1).RawGet(s.checkAny(L, 2))) }},
		{"rawset", s.rawset},
		{"select", s.selectArguments},
		{"setmetatable", s.setmetatable},
		{"tonumber", s.tonumber},
		{"tostring", func(L *lua.LState) int { return push(L, s.tostring(L, s.checkAny(L, 1))) }},
		{"type", func(L *lua.LState) int { return push(L, lua.LString(s.checkAny(L, 1).Type().String())) }},
		{"unpack", s.unpack},
		{"xpcall", s.xpcall},
	})
}

func (s *State) assert(L *lua.LState) int {
	if lua.LVIsFalse(s.checkAny(L, 1)) {
		if L.Get(2) == lua.LNil {
			s.fail(L, "assertion failed!")
		}
		s.fail(L, "%s", s.checkString(L, 2))
	}
	return L.GetTop()
}

func (s *State) error(L *lua.LState) int {
	value, level := L.Get(1), s.optInt(L, 2, 1)
	if text, ok := asString(value); ok && level > 0 {
		value = lua.LString(s.where(level) + text)
	}
	s.throw(L, &fault{value: value, trace: s.trace()})
	return 0
}

func (s *State) next(L *lua.LState) int {
	key, value := s.after(L, s.checkTable(L, 1), L.Get(2))
	if key == lua.LNil {
		return push(L, key)
	}
	return push(L, key, value)
}

// after goes through the array part, then the other keys in the order they were first set.
func (s *State) after(L *lua.LState, table *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	if n, ok := key.(lua.LNumber); ok && 1 <= n && n < maxArrayIndex && float64(n) == math.Floor(float64(n)) {
		if size := len(*peek.Array(table)); size == 0 { // it may shrink during the loop
			key = lua.LNil
		} else if int(n) > size {
			key = lua.LNumber(size)
		}
	} else if _, known := (*peek.KeyIndex(table))[key]; !known && key != lua.LNil {
		s.fail(L, "invalid key to 'next'")
	}
	return table.Next(key)
}

func (s *State) nextItem(L *lua.LState) int {
	i := s.checkInt(L, 2) + 1
	if value := item(s.checkTable(L, 1), i); value != lua.LNil {
		return push(L, lua.LNumber(i), value)
	}
	return 0
}

func (s *State) printLine(L *lua.LState) int {
	line := textBuilder{state: s, thread: L}
	for i := 1; i <= L.GetTop(); i++ {
		if i > 1 {
			line.add("\t")
		}
		line.add(ToString(L, L.Get(i)))
	}
	if s.print != nil {
		s.print(line.String())
	}
	return 0
}

func (s *State) rawset(L *lua.LState) int {
	table := s.checkTable(L, 1)
	L.RawSet(table, s.checkAny(L, 2), s.checkAny(L, 3))
	return push(L, table)
}

func (s *State) selectArguments(L *lua.LState) int {
	count := L.GetTop() - 1
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return push(L, lua.LNumber(count))
	}
	first := s.checkInt(L, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		s.badArgument(L, 1, "index out of range")
	}
	return max(count-first+1, 0)
}

func (s *State) setmetatable(L *lua.LState) int {
	table, metatable := s.checkTable(L, 1), L.Get(2)
	if L.GetTop() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		s.badArgument(L, 2, "nil or table expected")
	}
	if metamethod(L, table, "__metatable") != lua.LNil {
		s.fail(L, "cannot change a protected metatable")
	}
	table.Metatable = metatable
	return push(L, table)
}

func (s *State) tonumber(L *lua.LState) int {
	base := s.optInt(L, 2, 10)
	if base == 10 {
		if x, ok := asNumber(s.checkAny(L, 1)); ok {
			return push(L, lua.LNumber(x))
		}
		return push(L, lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(s.checkString(L, 1), number.Space))
	if base < 2 || base > 36 {
		s.badArgument(L, 2, "base out of range")
	}
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if x, err := strconv.ParseUint(strings.TrimPrefix(digits, "+"), base, 64); err == nil {
		return push(L, lua.LNumber(x))
	}
	if x, err := strconv.ParseInt(digits, base, 64); err == nil {
		return push(L, lua.LNumber(x))
	}
	return push(L, lua.LNil)
}

func (s *State) unpack(L *lua.LState) int {
	table := s.checkTable(L, 1)
	first, last := s.optInt(L, 2, 1), s.optInt(L, 3, length(table))
	if last-first >= maxResults {
		s.fail(L, "too many results to unpack")
	}
	for i := first; i <= last; i++ {
		L.Push(item(table, i))
	}
	return max(last-first+1, 0)
}
