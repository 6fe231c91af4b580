package sandbox

import (
	"math"
	"strconv"
	"strings"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/vm"
)

const maxResults = 8_000 // values from unpack or string.byte

func openBase(L *lua.LState, print func(string)) {
	shown := &serials{numbers: map[weak.Pointer[byte]]int{}}
	L.G.Registry.RawSetString(serialsKey, &lua.LUserData{Value: shown, Metatable: lua.LNil})
	globals := L.G.Global
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString("Lua 5.1"))
	next, nextItem := L.NewFunction(nextPair), L.NewFunction(nextItem)
	globals.RawSetString("next", next)
	define(L, globals, []builtin{
		{"assert", assert},
		{"error", raise},
		{"getmetatable", func(L *lua.LState) int { return push(L, L.GetMetatable(checkAny(L, 1))) }},
		{"ipairs", func(L *lua.LState) int { return push(L, nextItem, checkTable(L, 1), lua.LNumber(0)) }},
		{"pairs", func(L *lua.LState) int { return push(L, next, checkTable(L, 1), lua.LNil) }},
		{"pcall", pcall},
		{"print", func(L *lua.LState) int { return printLine(L, print) }},
		{"rawequal", func(L *lua.LState) int { return push(L, lua.LBool(checkAny(L, 1) == checkAny(L, 2))) }},
		{"rawget", func(L *lua.LState) int { return push(L, vm.Get(checkTable(L, 1), checkAny(L, 2))) }},
		{"rawset", rawset},
		{"select", selectArguments},
		{"setmetatable", setmetatable},
		{"tonumber", tonumber},
		{"tostring", func(L *lua.LState) int { return push(L, tostring(L, checkAny(L, 1))) }},
		{"type", func(L *lua.LState) int { return push(L, lua.LString(checkAny(L, 1).Type().String())) }},
		{"unpack", unpack},
		{"xpcall", xpcall},
	})
}

func pcall(L *lua.LState) int {
	checkAny(L, 1)
	results, f := try(L, 1, L.GetTop())
	if f != nil {
		return push(L, lua.LFalse, f.value)
	}
	return results
}

func xpcall(L *lua.LState) int {
	checkAny(L, 2)
	L.SetTop(2)
	results, f := try(L, 1, 1)
	if f == nil {
		return results
	}
	L.Push(f.value)
	results, f = try(L, 2, 3)
	if f != nil {
		return push(L, lua.LFalse, lua.LString("error in error handling"))
	}
	return push(L, lua.LFalse, L.Get(L.GetTop()-results+2))
}

func assert(L *lua.LState) int {
	if lua.LVIsFalse(checkAny(L, 1)) {
		if L.Get(2) == lua.LNil {
			fail(L, "assertion failed!")
		}
		fail(L, "%s", checkString(L, 2))
	}
	return L.GetTop()
}

func raise(L *lua.LState) int {
	value, level := L.Get(1), optInt(L, 2, 1)
	if text, ok := number.Text(value); ok && level > 0 {
		value = lua.LString(faultsOf(L).prefix(level) + text)
	}
	throw(L, faultsOf(L).of(value))
	return 0
}

func nextPair(L *lua.LState) int {
	key, value := after(L, checkTable(L, 1), L.Get(2))
	if key == lua.LNil {
		return push(L, key)
	}
	return push(L, key, value)
}

func after(L *lua.LState, table *lua.LTable, key lua.LValue) (nextKey, value lua.LValue) {
	nextKey, value = vm.Next(table, key)
	if nextKey == nil {
		fail(L, "invalid key to 'next'")
	}
	return nextKey, value
}

func nextItem(L *lua.LState) int {
	i := checkInt(L, 2) + 1
	if value := vm.Item(checkTable(L, 1), i); value != lua.LNil {
		return push(L, lua.LNumber(i), value)
	}
	return 0
}

func printLine(L *lua.LState, print func(string)) int {
	line := textBuilder{thread: L}
	for i := 1; i <= L.GetTop(); i++ {
		if i > 1 {
			line.add("\t")
		}
		line.add(ToString(L, L.Get(i)))
	}
	if print != nil {
		print(line.String())
	}
	return 0
}

func rawset(L *lua.LState) int {
	table, key, value := checkTable(L, 1), checkAny(L, 2), checkAny(L, 3)
	if n, isNumber := key.(lua.LNumber); key == lua.LNil || isNumber && math.IsNaN(float64(n)) {
		L.RawSet(table, key, value) // raises the error
	}
	vm.Set(table, key, value)
	return push(L, table)
}

func selectArguments(L *lua.LState) int {
	count := L.GetTop() - 1
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return push(L, lua.LNumber(count))
	}
	first := checkInt(L, 1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		badArgument(L, 1, "index out of range")
	}
	return max(count-first+1, 0)
}

func setmetatable(L *lua.LState) int {
	table, metatable := checkTable(L, 1), L.Get(2)
	if L.GetTop() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		badArgument(L, 2, "nil or table expected")
	}
	if L.GetMetaField(table, "__metatable") != lua.LNil {
		fail(L, "cannot change a protected metatable")
	}
	table.Metatable = metatable
	return push(L, table)
}

func tonumber(L *lua.LState) int {
	base := optInt(L, 2, 10)
	if base == 10 {
		if x, ok := number.Of(checkAny(L, 1)); ok {
			return push(L, lua.LNumber(x))
		}
		return push(L, lua.LNil)
	}
	digits := strings.ToLower(strings.Trim(checkString(L, 1), number.Space))
	if base < 2 || base > 36 {
		badArgument(L, 2, "base out of range")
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

func unpack(L *lua.LState) int {
	table := checkTable(L, 1)
	first, last := optInt(L, 2, 1), optInt(L, 3, vm.Length(table))
	if last-first >= maxResults {
		fail(L, "too many results to unpack")
	}
	for i := first; i <= last; i++ {
		L.Push(vm.Item(table, i))
	}
	return max(last-first+1, 0)
}
