package native

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// findEffectful returns the built-in functions that a force may call, and that change or show something.
func findEffectful(state *sandbox.State) (found []lua.LValue) {
	for _, path := range strings.Fields(`math.random math.randomseed print plot hud histogram outcome caveat
		draw.line draw.arrow draw.circle draw.text table.insert table.remove table.sort rawset coroutine.resume coroutine.wrap`) {
		var value lua.LValue = state.L.G.Global
		for name := range strings.SplitSeq(path, ".") {
			value = value.(*lua.LTable).RawGetString(name)
		}
		found = append(found, value)
	}
	return found
}

// mostSearched bounds the tables and functions that Stateful looks into. Past it, it takes the function to be stateful.
const mostSearched = 500

// Stateful reports whether one more call of a function could be noticed: it draws a random number, shows something, or
// stores more than a constant outside itself. This is judged from the code of the function and of those that it names,
// whether or not that code is reached.
func (tr *Translator) Stateful(fn lua.LValue) bool {
	s := effectSearch{effectful: tr.effectful, seen: map[visit]bool{}}
	return s.finds(fn, nil, nil)
}

type effectSearch struct {
	effectful []lua.LValue
	seen      map[visit]bool
}

// visit is a function, or a table as one function can index it.
type visit struct {
	value lua.LValue
	from  *lua.LFunction
}

// finds searches a function, or those entries of a table whose names the function from mentions.
func (s *effectSearch) finds(value lua.LValue, from *lua.LFunction, names []lua.LValue) bool {
	switch value := value.(type) {
	case *lua.LTable:
		if !s.enter(visit{value, from}) {
			break
		}
		if meta, ok := value.Metatable.(*lua.LTable); ok && s.finds(meta.RawGetString("__index"), from, names) {
			return true
		}
		return slices.ContainsFunc(names, func(name lua.LValue) bool {
			return s.finds(sandbox.RawGet(value, name), from, names)
		})
	case *lua.LFunction:
		if value.IsG {
			return slices.Contains(s.effectful, lua.LValue(value))
		}
		if !s.enter(visit{value: value}) {
			break
		}
		names, stores := readCode(value.Proto, slices.Repeat([]bool{true}, len(value.Upvalues)), nil)
		return stores || s.finds(value.Env, value, names) ||
			slices.ContainsFunc(value.Upvalues, func(outer *lua.Upvalue) bool { return s.finds(outer.Value(), value, names) })
	}
	return len(s.seen) > mostSearched
}

func (s *effectSearch) enter(v visit) bool {
	if s.seen[v] || len(s.seen) > mostSearched {
		return false
	}
	s.seen[v] = true
	return true
}

// readCode appends the constants of a function and of those within it, and reports whether any of them stores more than
// a constant in a global, in an upvalue that outlasts the call, or in a table that it has not just made.
func readCode(code *lua.FunctionProto, outlasts []bool, names []lua.LValue) (_ []lua.LValue, stores bool) {
	var loadedBy [256]int // the operation that last wrote each register
	for pc := 0; pc < len(code.Code) && !stores; pc++ {
		in := sandbox.Decode(code.Code[pc])
		isConstant := loadedBy[in.A] == lua.OP_LOADK || loadedBy[in.A] == lua.OP_LOADBOOL
		switch in.Op {
		case lua.OP_SETGLOBAL:
			stores = !isConstant
		case lua.OP_SETUPVAL:
			stores = !isConstant && outlasts[in.B]
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			stores = loadedBy[in.A] != lua.OP_NEWTABLE
		case lua.OP_SETLIST:
			if in.C == 0 {
				pc++ // the next word is a number
			}
		case lua.OP_CLOSURE:
			inner := code.FunctionPrototypes[in.Wide()]
			captured := make([]bool, inner.NumUpvalues)
			for i := range captured {
				pc++
				source := sandbox.Decode(code.Code[pc])
				captured[i] = source.Op == lua.OP_GETUPVAL && outlasts[source.B]
			}
			loadedBy[in.A] = in.Op
			names, stores = readCode(inner, captured, names)
		case lua.OP_JMP, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_RETURN, lua.OP_CLOSE:
		default:
			loadedBy[in.A] = in.Op
		}
	}
	return append(names, code.Constants...), stores
}
