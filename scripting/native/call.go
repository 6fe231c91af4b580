package native

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"
)

// spareRegisters make room for the results of a call that stands last in a list.
const spareRegisters = 8

type closure struct {
	code     *lua.FunctionProto
	globals  *lua.LTable
	upvalues []*upvalue
}

type upvalue struct {
	at       *value
	external bool // it belongs to the script, so writing it would be a side effect
}

func (t *trace) call(fn value, args []value) []value {
	t.depth++
	if t.depth > mostDepth {
		t.refuse("nests more than %d calls", mostDepth)
	}
	defer func() { t.depth-- }()
	for {
		given, _ := fn.lua.(*lua.LFunction)
		if b := cmp.Or(fn.builtin, t.builtins[given]); b != nil {
			return (*b)(t, args)
		}
		f := frame{trace: t, closure: t.closureOf(fn)}
		if f.code.IsVarArg != 0 {
			t.proto, t.pc = f.code, 0
			t.refuse("takes any number of arguments (...)")
		}
		f.registers = make([]value, int(f.code.NumUsedRegisters)+spareRegisters)
		copy(f.registers[:f.code.NumParameters], args)
		values, isTailCall := f.run()
		if !isTailCall {
			return values
		}
		fn, args = values[0], values[1:]
	}
}

func (t *trace) closureOf(fn value) *closure {
	given, isFunction := fn.lua.(*lua.LFunction)
	switch {
	case fn.kind == aClosure:
		return fn.closure
	case fn.hasMetatable():
		t.refuse("calls a table")
	case !isFunction:
		t.refuseError("calls a %s value", fn.luaType())
	case given.IsG:
		t.refuse("calls %s", t.calleeName())
	}
	c := &closure{code: given.Proto, globals: given.Env}
	for _, outer := range given.Upvalues {
		now := t.lift(outer.Value())
		c.upvalues = append(c.upvalues, &upvalue{at: &now, external: true})
	}
	return c
}

func (t *trace) calleeName() string {
	if t.proto != nil {
		for _, site := range t.proto.DbgCalls {
			if site.Pc == t.pc && site.Name != "?" {
				return site.Name
			}
		}
	}
	return "a function that does more than arithmetic"
}

// makeClosure reads the instructions that follow as the list of what to capture.
func (f *frame) makeClosure(code *lua.FunctionProto) value {
	f.countObject()
	c := &closure{code: code, globals: f.globals}
	for range code.NumUpvalues {
		f.countObject()
		if in := f.fetch(); in.Op == lua.OP_GETUPVAL {
			c.upvalues = append(c.upvalues, f.upvalues[in.B])
		} else {
			c.upvalues = append(c.upvalues, f.capture(in.B))
		}
	}
	return value{kind: aClosure, closure: c}
}

func (f *frame) capture(register int) *upvalue {
	if f.open == nil {
		f.open = map[int]*upvalue{}
	}
	if f.open[register] == nil {
		f.open[register] = &upvalue{at: &f.registers[register]}
	}
	return f.open[register]
}

func (f *frame) closeUpvalues(from int) {
	for register, open := range f.open {
		if register >= from {
			open.at = new(*open.at)
			delete(f.open, register)
		}
	}
}
