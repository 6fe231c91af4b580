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
	at       *cell
	external bool      // it belongs to the script, so writing it would be a side effect
	captured condition // on these ways
}

// results is what a call returns.
type results struct {
	values   []value
	isRagged bool // some ways return fewer, and have nil in their place
}

// outcome is how the ways through a frame have ended.
type outcome struct {
	exit    cell // nil while a way runs, and then a mark: the number of its results, or one of those below
	results []*cell
	tail    []value // a function and its arguments, if all ways end in one tail call
}

const (
	raggedExit = -1 - iota
	brokeOut   // of a loop over neighbours
)

// call takes a function with one shape, and arguments with any. It narrows the guard to the ways that return.
func (t *trace) call(fn value, args []value) results {
	t.depth++
	defer func() { t.depth-- }()
	if t.depth > mostDepth {
		t.refuse("nests more than %d calls", mostDepth)
	}
	for guard := t.guard; ; t.guard = guard {
		given, _ := fn.lua.(*lua.LFunction)
		if b := cmp.Or(fn.builtin, t.builtins[given]); b != nil {
			for i := range args {
				args[i] = t.known(args[i])
			}
			return results{values: (*b)(t, args)}
		}
		if given != nil && given.IsG {
			t.refuseEffect("calls %s", t.calleeName())
			return results{}
		}
		f := t.newFrame(fn, args)
		f.runUntil(len(f.code.Code))
		if f.outcome.tail == nil {
			t.guard = guard
			return f.results()
		}
		fn, args = f.outcome.tail[0], f.outcome.tail[1:]
	}
}

func (t *trace) newFrame(fn value, args []value) *frame {
	f := &frame{trace: t, closure: t.closureOf(fn), entry: t.guard, round: t.currentRound()}
	if f.code.IsVarArg != 0 {
		t.proto, t.pc = f.code, 0
		t.refuse("takes any number of arguments (...)")
	}
	f.registers, f.outcome.exit.round = make([]cell, int(f.code.NumUsedRegisters)+spareRegisters), f.round
	for i := range f.registers {
		f.registers[i].round = f.round
	}
	for i := range int(f.code.NumParameters) {
		f.registers[i].value = nth(args, i)
	}
	f.schedule(thread{guard: t.guard})
	return f
}

// tailCall takes no room, as in Lua, unless other ways need the frame or a built-in function may decide something.
func (f *frame) tailCall(fn value, args []value) {
	given, _ := fn.lua.(*lua.LFunction)
	if f.guard == f.entry && f.round == f.currentRound() && (fn.kind == aClosure || given != nil && !given.IsG) {
		f.outcome.tail, f.guard = append([]value{fn}, args...), never
		return
	}
	f.leave(f.call(fn, args))
}

func (f *frame) leave(given results) {
	for i, v := range given.values {
		if i == len(f.outcome.results) {
			f.outcome.results = append(f.outcome.results, &cell{round: f.round})
		}
		f.set(f.outcome.results[i], v)
	}
	count := len(given.values)
	if given.isRagged {
		count = raggedExit
	}
	f.set(&f.outcome.exit, value{kind: aMark, mark: count})
	f.guard = never
}

func (f *frame) results() (returned results) {
	exit := f.outcome.exit.value
	f.guard = f.where(exit, func(v *value) bool { return v.kind == aMark })
	if f.guard == never {
		f.endWay()
	}
	for _, c := range f.outcome.results {
		returned.values = append(returned.values, c.value)
	}
	returned.isRagged = f.where(exit, func(v *value) bool { return v.mark != len(returned.values) }) != never
	return returned
}

func (t *trace) closureOf(fn value) *closure {
	given, isFunction := fn.lua.(*lua.LFunction)
	switch {
	case fn.kind == aClosure:
		return fn.closure
	case fn.kind == aSearch:
		t.refuse("calls the result of near outside a for loop")
	case fn.hasMetatable():
		t.refuse("calls a table")
	case !isFunction:
		t.refuseError("calls a %s value", fn.luaType())
	}
	c := &closure{code: given.Proto, globals: given.Env}
	for _, outer := range given.Upvalues {
		c.upvalues = append(c.upvalues, &upvalue{at: &cell{value: t.lift(outer.Value())}, external: true})
	}
	return c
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
	open := f.open[register]
	open.captured = f.logic.or(open.captured, f.guard)
	return open
}

func (f *frame) closeUpvalues(from int) {
	for register, open := range f.open {
		if register < from {
			continue
		}
		for _, other := range f.waiting {
			if f.logic.and(other.guard, open.captured) != never {
				f.refuse("leaves a block by a branch after it has made a function there")
			}
		}
		open.at = new(*open.at)
		delete(f.open, register)
	}
}
