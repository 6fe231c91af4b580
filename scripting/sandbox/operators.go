package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/internal/luamath"
	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/peek"
)

func (s *State) openOperators() {
	s.operators = bytecode.Operators{
		Concat:   s.L.NewFunction(s.concatenate),
		Modulo:   s.L.NewFunction(s.arithmetic("__mod", luamath.Modulo)),
		Length:   s.L.NewFunction(s.lengthOperator),
		ForValue: s.L.NewFunction(forValue),
	}
}

// stringArithmetic goes in the strings' metatable, where the VM looks before it
// tries its own conversion, which reads "010" as 8.
func (s *State) stringArithmetic() []builtin {
	return []builtin{
		{"__add", s.arithmetic("__add", func(a, b float64) float64 { return a + b })},
		{"__sub", s.arithmetic("__sub", func(a, b float64) float64 { return a - b })},
		{"__mul", s.arithmetic("__mul", func(a, b float64) float64 { return a * b })},
		{"__div", s.arithmetic("__div", func(a, b float64) float64 { return a / b })},
		{"__pow", s.arithmetic("__pow", math.Pow)},
		{"__unm", func(L *lua.LState) int {
			x, ok := asNumber(L.Get(1))
			if !ok {
				s.failOperand(L, arithmeticVerb, L.Get(1), 0)
			}
			return push(L, lua.LNumber(-x))
		}},
	}
}

func (s *State) arithmetic(event string, operate func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		left, right := L.Get(1), L.Get(2)
		a, leftIsNumber := asNumber(left)
		b, rightIsNumber := asNumber(right)
		if leftIsNumber && rightIsNumber {
			return push(L, lua.LNumber(operate(a, b)))
		}
		if method := binaryMetamethod(L, left, right, event); method != lua.LNil {
			return push(L, callOne(L, method, left, right))
		}
		if leftIsNumber {
			s.failOperand(L, arithmeticVerb, right, 1)
		}
		s.failOperand(L, arithmeticVerb, left, 0)
		return 0
	}
}

func binaryMetamethod(L *lua.LState, left, right lua.LValue, event string) lua.LValue {
	for _, operand := range [...]lua.LValue{left, right} {
		if method := metamethod(L, operand, event); method != lua.LNil && operand.Type() != lua.LTString {
			return method
		}
	}
	return lua.LNil
}

// concatenate works from the right, as Lua does, and joins each run of strings at once.
func (s *State) concatenate(L *lua.LState) int {
	result := L.Get(-1)
	for i := L.GetTop() - 1; i >= 1; i-- {
		left := L.Get(i)
		if lua.LVCanConvToString(left) && lua.LVCanConvToString(result) {
			last := i
			for i > 1 && lua.LVCanConvToString(L.Get(i-1)) {
				i--
			}
			L.Replace(last+1, result)
			result = s.join(L, i, last+1)
		} else if method := binaryMetamethod(L, left, result, "__concat"); method != lua.LNil {
			result = callOne(L, method, left, result)
		} else if lua.LVCanConvToString(left) {
			s.failOperand(L, "concatenate", result, i)
		} else {
			s.failOperand(L, "concatenate", left, i-1)
		}
	}
	return push(L, result)
}

func (s *State) join(L *lua.LState, first, last int) lua.LString {
	parts, length := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		part, _ := asString(L.Get(i))
		parts, length = append(parts, part), length+len(part)
	}
	s.checkStringLength(L, length)
	return lua.LString(strings.Join(parts, ""))
}

func (s *State) lengthOperator(L *lua.LState) int {
	switch v := L.Get(1).(type) {
	case lua.LString:
		return push(L, lua.LNumber(len(v)))
	case *lua.LTable:
		return push(L, lua.LNumber(length(v)))
	default:
		method := metamethod(L, v, "__len")
		if method == lua.LNil {
			s.failOperand(L, "get length of", v, 0)
		}
		return push(L, callOne(L, method, v))
	}
}

// length is #t. It drops the nils at the array's end, which gopher-lua would scan
// each time, making it quadratic to empty a stack.
func length(t *lua.LTable) int {
	array := peek.Array(t)
	n := len(*array)
	for n > 0 && (*array)[n-1] == lua.LNil {
		n--
	}
	*array = (*array)[:n]
	if n < maxArrayIndex-1 {
		return n
	}
	// The rest is in the hash part, so it ends within as many items as that has keys.
	present, absent := maxArrayIndex-1, maxArrayIndex+len(*peek.Keys(t))
	for absent-present > 1 {
		if middle := (present + absent) / 2; item(t, middle) == lua.LNil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

// item is t[i]. RawGetInt sees only the array part.
func item(t *lua.LTable, i int) lua.LValue {
	if 1 <= i && i < maxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

func forValue(L *lua.LState) int {
	if text, ok := L.Get(1).(lua.LString); ok {
		if x, ok := asNumber(text); ok {
			L.Push(lua.LNumber(x))
		}
	}
	return 1
}
