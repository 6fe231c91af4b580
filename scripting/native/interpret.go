package native

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// frame is one call of a Lua function.
type frame struct {
	*trace
	*closure
	registers []value
	top       int // the end of the last call's results, if their number was left open
	next      int // the next instruction
	open      map[int]*upvalue
}

// run returns the function's results or, for a tail call, the function and its arguments.
func (f *frame) run() (values []value, isTailCall bool) {
	for {
		in := f.fetch()
		switch in.Op {
		case lua.OP_RETURN:
			return f.list(in.A, in.B), false
		case lua.OP_TAILCALL:
			return slices.Concat(f.registers[in.A:in.A+1], f.list(in.A+1, in.B)), true
		case lua.OP_CALL:
			f.store(in.A, in.C, f.call(f.registers[in.A], f.list(in.A+1, in.B)))
		case lua.OP_JMP, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_FORPREP, lua.OP_FORLOOP, lua.OP_TFORLOOP:
			f.branch(in)
		default:
			f.execute(in)
		}
	}
}

func (f *frame) fetch() sandbox.Instruction {
	f.noteLength()
	f.proto, f.pc = f.code, f.next
	if f.stopped() {
		f.refuse("was stopped")
	}
	if len(f.decided) > 0 {
		f.speculative++
		if f.speculative > mostSpeculative {
			f.refuse("runs for long after a branch on the time")
		}
	}
	f.next++
	return sandbox.Decode(f.code.Code[f.pc])
}

func (f *frame) execute(in sandbox.Instruction) {
	r := f.registers
	switch in.Op {
	case lua.OP_MOVE:
		r[in.A] = r[in.B]
	case lua.OP_LOADK:
		r[in.A] = f.lift(f.code.Constants[in.Wide()])
	case lua.OP_LOADBOOL:
		r[in.A] = boolean(in.B != 0)
		f.skipIf(in.C != 0)
	case lua.OP_LOADNIL:
		clear(r[in.A : in.B+1])
	case lua.OP_GETUPVAL:
		r[in.A] = *f.upvalues[in.B].at
	case lua.OP_SETUPVAL:
		if f.upvalues[in.B].external {
			f.refuse("assigns to the outer variable %s", f.code.DbgUpvalues[in.B])
		}
		*f.upvalues[in.B].at = r[in.A]
	case lua.OP_GETGLOBAL:
		r[in.A] = f.index(value{lua: f.globals}, value{lua: f.code.Constants[in.Wide()]})
	case lua.OP_SETGLOBAL:
		f.refuse("assigns to the global %s", f.code.Constants[in.Wide()])
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		r[in.A] = f.index(r[in.B], f.operand(in, in.C))
	case lua.OP_SELF:
		r[in.A], r[in.A+1] = f.index(r[in.B], f.operand(in, in.C)), r[in.B]
	case lua.OP_NEWTABLE:
		f.countObject()
		r[in.A] = value{kind: aTable, table: &table{entries: map[lua.LValue]value{}}}
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		f.assign(r[in.A], f.operand(in, in.B), f.operand(in, in.C))
	case lua.OP_SETLIST:
		f.setList(in)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_POW:
		r[in.A] = f.arithmetic(in.Op, f.operand(in, in.B), f.operand(in, in.C))
	case lua.OP_UNM:
		r[in.A] = f.negate(r[in.B])
	case lua.OP_NOT:
		r[in.A] = boolean(!r[in.B].isTrue())
	case lua.OP_CLOSURE:
		r[in.A] = f.makeClosure(f.code.FunctionPrototypes[in.Wide()])
	case lua.OP_CLOSE:
		f.closeUpvalues(in.A)
	default:
		f.refuse("does more than arithmetic")
	}
}

func (f *frame) operand(in sandbox.Instruction, operand int) value {
	if given := in.Constant(operand, f.code); given != nil {
		return f.lift(given)
	}
	return f.registers[operand]
}

// list returns registers. As in an instruction, size is one more than their count, or 0 for all up to the top.
func (f *frame) list(from, size int) []value {
	if size == 0 {
		return f.registers[from:f.top]
	}
	return f.registers[from : from+size-1]
}

// store is the reverse of list.
func (f *frame) store(from, size int, values []value) {
	if size == 0 {
		size, f.top = len(values)+1, from+len(values)
	}
	if from+size > len(f.registers) {
		f.refuse("passes on too many results at once")
	}
	target := f.list(from, size)
	clear(target[copy(target, values):])
}

func (f *frame) setList(in sandbox.Instruction) {
	if in.C == 0 {
		f.refuse("makes a long list")
	}
	size := in.B
	if size != 0 {
		size++
	}
	for i, item := range f.list(in.A+1, size) {
		f.assign(f.registers[in.A], constant(float64((in.C-1)*lua.FieldsPerFlush+i+1)), item)
	}
}
