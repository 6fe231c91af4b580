package native

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/scripting/internal/luamath"
	"rubble/scripting/sandbox"
)

// builtin is the symbolic counterpart of one of the Lua state's Go functions.
type builtin func(t *trace, args []value) []value

func findBuiltins(state *sandbox.State) map[*lua.LFunction]*builtin {
	found := map[*lua.LFunction]*builtin{}
	add := func(fn lua.LValue, b builtin) { found[fn.(*lua.LFunction)] = &b }
	global := state.L.G.Global.RawGetString
	inMath := global("math").(*lua.LTable).RawGetString
	for name, f := range luamath.OfOne {
		add(inMath(name), ofOne(f, slopesOf[name]))
	}
	for name, f := range luamath.OfTwo {
		add(inMath(name), ofTwo(f, slopesOf[name]))
	}
	add(inMath("max"), extreme(true))
	add(inMath("min"), extreme(false))
	for name, f := range luamath.Splits {
		add(inMath(name), split(f, slopesOf[name], slopesOf[name+" 2"]))
	}
	add(inMath("sqrt"), func(t *trace, args []value) []value { // an operation of its own is faster than a call
		return []value{number(t.Apply(expr.Sqrt, t.asNumber(first(args)), expr.Value{}))}
	})
	add(inMath("pow"), func(t *trace, args []value) []value {
		return []value{number(t.Apply(expr.Pow, t.asNumber(first(args)), t.asNumber(nth(args, 1))))}
	})
	add(global("vec3"), makeVector)
	add(global("type"), typeName)
	add(global("assert"), assert)
	add(global("error"), raise)
	add(global("ipairs"), ipairs)
	operators := state.Operators()
	add(operators.Modulo, ofTwo(luamath.Modulo, slopesOf["%"]))
	add(operators.Power, func(t *trace, args []value) []value {
		return []value{t.arithmetic(lua.OP_POW, args[0], args[1])}
	})
	add(operators.ForValue, func(_ *trace, args []value) []value { return args })
	add(operators.Length, func(t *trace, args []value) []value { return []value{constant(float64(t.length(args[0])))} })
	add(operators.Concat, func(t *trace, _ []value) []value {
		t.refuse("joins strings")
		return nil
	})
	return found
}

func ofOne(f func(float64) float64, slopes slopes) builtin {
	function := &expr.Function{OfOne: f, Slopes: slopes}
	return func(t *trace, args []value) []value {
		return []value{number(t.Call(function, t.asNumber(first(args)), expr.Value{}))}
	}
}

func ofTwo(f func(x, y float64) float64, slopes slopes) builtin {
	function := &expr.Function{OfTwo: f, Slopes: slopes}
	return func(t *trace, args []value) []value {
		return []value{number(t.Call(function, t.asNumber(first(args)), t.asNumber(nth(args, 1))))}
	}
}

func split(f func(float64) (float64, float64), ofHead, ofTail slopes) builtin {
	head := ofOne(func(x float64) float64 { head, _ := f(x); return head }, ofHead)
	tail := ofOne(func(x float64) float64 { _, tail := f(x); return tail }, ofTail)
	return func(t *trace, args []value) []value { return slices.Concat(head(t, args), tail(t, args)) }
}

// extreme is math.max or math.min, which pass over a later NaN.
func extreme(isMax bool) builtin {
	return func(t *trace, args []value) []value {
		best := t.asNumber(first(args))
		for _, arg := range args[1:] {
			x := t.asNumber(arg)
			low, high := x, best
			if isMax {
				low, high = best, x
			}
			best = t.Choose(t.Apply(expr.Less, low, high), x, best)
		}
		return []value{number(best)}
	}
}

func typeName(t *trace, args []value) []value {
	if len(args) == 0 {
		t.refuseError("gives type no value")
	}
	return []value{{lua: lua.LString(args[0].luaType().String())}}
}

func assert(t *trace, args []value) []value {
	if condition := first(args); !condition.isTrue() {
		return raise(t, args)
	}
	return args
}

func raise(t *trace, _ []value) []value {
	t.refuseError("raises an error")
	return nil
}

func ipairs(t *trace, args []value) []value {
	if list := first(args); list.luaType() != lua.LTTable {
		t.refuseError("gives ipairs a %s value", list.luaType())
	}
	return []value{{kind: aBuiltin, builtin: new(builtin(nextItem))}, args[0], constant(0)}
}

func nextItem(t *trace, args []value) []value {
	list, i := first(args), lua.LNumber(luamath.Int(t.asConstant(nth(args, 1), "an index"))+1)
	var item value
	if given, isTable := list.lua.(*lua.LTable); isTable {
		item = t.lift(sandbox.RawGet(given, i))
	} else if list.kind == aTable {
		item = t.known(list.table.get(i))
	} else {
		t.refuseError("iterates over a %s value", list.luaType())
	}
	if item.isNil() {
		return nil
	}
	return []value{constant(float64(i)), item}
}
