package native

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
)

var vectorMethods = map[lua.LValue]*builtin{
	lua.LString("length"): method(0, func(t *trace, v, _ vector) []value { return []value{number(t.norm(v))} }),
	lua.LString("dot"):    method(1, func(t *trace, v, w vector) []value { return []value{number(t.dot(v, w))} }),
	lua.LString("cross"): method(1, func(t *trace, v, w vector) []value {
		ahead := t.byComponent(expr.Mul, vector{v[1], v[2], v[0]}, vector{w[2], w[0], w[1]})
		behind := t.byComponent(expr.Mul, vector{v[2], v[0], v[1]}, vector{w[1], w[2], w[0]})
		return []value{t.byComponent(expr.Sub, ahead, behind).value()}
	}),
	lua.LString("normalize"): method(0, func(t *trace, v, _ vector) []value {
		length := t.norm(v)
		unit := t.byComponent(expr.Div, v, vector{length, length, length})
		for i := range unit {
			unit[i] = t.Choose(t.Apply(expr.Equal, length, expr.Value{}), expr.Value{}, unit[i])
		}
		return []value{unit.value()}
	}),
	lua.LString("unpack"): method(0, func(_ *trace, v, _ vector) []value { return []value{number(v[0]), number(v[1]), number(v[2])} }),
}

// method returns a method that takes no other vector, or one, which must be finite.
func method(others int, run func(t *trace, v, other vector) []value) *builtin {
	return new(builtin(func(t *trace, args []value) []value {
		t.atMost(1+others, args)
		var other vector
		if others > 0 {
			other = t.asVector(nth(args, 1))
			t.require(math.MaxFloat64, other[:]...)
		}
		return run(t, t.asVector(first(args)), other)
	}))
}

func (t *trace) atMost(count int, args []value) {
	if extra := nth(args, count); !extra.isNil() {
		t.refuseError("gives %s too many arguments", t.calleeName())
	}
}

func (t *trace) indexVector(v vector, name lua.LValue) value {
	for i, axis := range axisNames {
		if name == axis {
			return number(v[i])
		}
	}
	if vectorMethods[name] == nil {
		t.refuseError("reads %s of a vector", name)
	}
	return value{kind: aBuiltin, builtin: vectorMethods[name]}
}

func (t *trace) dot(v, w vector) expr.Value {
	products := t.byComponent(expr.Mul, v, w)
	return t.Apply(expr.Add, t.Apply(expr.Add, products[0], products[1]), products[2])
}

func (t *trace) norm(v vector) expr.Value { return t.Apply(expr.Sqrt, t.dot(v, v), expr.Value{}) }

func makeVector(t *trace, args []value) []value {
	var v vector
	switch len(args) {
	case 0:
	case 1:
		v = t.asVector(args[0])
	default:
		t.atMost(len(v), args)
		if len(args) == 2 && t.host.Flat() {
			args = append(args[:2:2], number(expr.Constant(0)))
		}
		v = vector{t.asNumber(args[0]), t.asNumber(args[1]), t.asNumber(nth(args, 2))}
		t.require(math.MaxFloat64, v[:]...)
	}
	return []value{v.value()}
}
