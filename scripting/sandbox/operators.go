package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/portable"
	"rubble/scripting/internal/luamath"
	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/vm"
)

func newOperators(L *lua.LState) bytecode.Operators {
	return bytecode.Operators{
		Concat:   L.NewFunction(concatenate),
		Modulo:   L.NewFunction(arithmetic("__mod", luamath.Modulo)),
		Power:    L.NewFunction(arithmetic("__pow", power)),
		Length:   L.NewFunction(lengthOperator),
		ForValue: L.NewFunction(forValue),
		Define:   L.NewFunction(noteDefinition),
	}
}

// power never gives -0, like the VM's own arithmetic.
func power(a, b float64) float64 { return portable.Pow(a, b) + 0 }

// stringArithmetic goes in the strings' metatable, where the VM looks before it
// tries its own conversion, which reads "010" as 8.
func stringArithmetic() []builtin {
	return []builtin{
		{"__add", arithmetic("__add", func(a, b float64) float64 { return a + b })},
		{"__sub", arithmetic("__sub", func(a, b float64) float64 { return a - b })},
		{"__mul", arithmetic("__mul", func(a, b float64) float64 { return a * b })},
		{"__div", arithmetic("__div", func(a, b float64) float64 { return a / b })},
		{"__pow", arithmetic("__pow", portable.Pow)},
		{"__unm", func(L *lua.LState) int {
			x, ok := number.Of(L.Get(1))
			if !ok {
				failOperand(L, arithmeticVerb, L.Get(1), 0)
			}
			return push(L, lua.LNumber(-x))
		}},
	}
}

func arithmetic(event string, operate func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		left, right := L.Get(1), L.Get(2)
		a, leftIsNumber := number.Of(left)
		b, rightIsNumber := number.Of(right)
		if leftIsNumber && rightIsNumber {
			return push(L, lua.LNumber(operate(a, b)))
		}
		if method := binaryMetamethod(L, left, right, event); method != lua.LNil {
			return push(L, callOne(L, method, left, right))
		}
		if leftIsNumber {
			failOperand(L, arithmeticVerb, right, 1)
		}
		failOperand(L, arithmeticVerb, left, 0)
		return 0
	}
}

func binaryMetamethod(L *lua.LState, left, right lua.LValue, event string) lua.LValue {
	for _, operand := range [...]lua.LValue{left, right} {
		if method := L.GetMetaField(operand, event); method != lua.LNil && operand.Type() != lua.LTString {
			return method
		}
	}
	return lua.LNil
}

// concatenate works from the right, as Lua does, and joins each run of strings at once.
func concatenate(L *lua.LState) int {
	result := L.Get(-1)
	for i := L.GetTop() - 1; i >= 1; i-- {
		left := L.Get(i)
		if lua.LVCanConvToString(left) && lua.LVCanConvToString(result) {
			last := i
			for i > 1 && lua.LVCanConvToString(L.Get(i-1)) {
				i--
			}
			L.Replace(last+1, result)
			result = join(L, i, last+1)
		} else if method := binaryMetamethod(L, left, result, "__concat"); method != lua.LNil {
			result = callOne(L, method, left, result)
		} else if lua.LVCanConvToString(left) {
			failOperand(L, "concatenate", result, i)
		} else {
			failOperand(L, "concatenate", left, i-1)
		}
	}
	return push(L, result)
}

func join(L *lua.LState, first, last int) lua.LString {
	parts, length := make([]string, 0, 8), 0
	for i := first; i <= last; i++ {
		part, _ := number.Text(L.Get(i))
		parts, length = append(parts, part), length+len(part)
	}
	checkStringLength(L, length)
	return lua.LString(strings.Join(parts, ""))
}

func lengthOperator(L *lua.LState) int {
	switch v := L.Get(1).(type) {
	case lua.LString:
		return push(L, lua.LNumber(len(v)))
	case *lua.LTable:
		return push(L, lua.LNumber(vm.Length(v)))
	default:
		method := L.GetMetaField(v, "__len")
		if method == lua.LNil {
			failOperand(L, "get length of", v, 0)
		}
		return push(L, callOne(L, method, v))
	}
}

func forValue(L *lua.LState) int {
	if text, ok := L.Get(1).(lua.LString); ok {
		if x, ok := number.Of(text); ok {
			L.Push(lua.LNumber(x))
		}
	}
	return 1
}
