package native

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// frame is one call of a Lua function.
type frame struct {
	*trace
	*closure
	registers []cell
	open      map[int]*upvalue
	entry     condition // the guard of the call
	round     int       // as for a cell

	next          int      // the next instruction of the thread that runs
	top, leftOpen int      // its top, before and after this one
	waiting       []thread // with the one that is furthest behind last
	outcome       outcome
}

// thread is the ways that have come to one instruction.
type thread struct {
	pc    int
	top   int // the end of the last call's results, if their number was left open
	guard condition
}

// schedule adds a thread, or joins it to the one that waits at the same place.
func (f *frame) schedule(added thread) {
	if added.guard == never {
		return
	}
	i, isThere := slices.BinarySearchFunc(f.waiting, added, func(a, b thread) int { return cmp.Or(b.pc-a.pc, b.top-a.top) })
	if isThere {
		f.waiting[i].guard = f.logic.or(f.waiting[i].guard, added.guard)
	} else {
		f.waiting = slices.Insert(f.waiting, i, added)
	}
}

// runUntil runs the threads that have not come to an instruction. The one that is furthest behind goes first, so that
// the two sides of a branch meet where it ends.
func (f *frame) runUntil(end int) {
	for last := len(f.waiting) - 1; last >= 0 && f.waiting[last].pc < end; last = len(f.waiting) - 1 {
		current := f.waiting[last]
		f.waiting, f.guard = f.waiting[:last], current.guard
		f.eachWay(func() {
			f.next, f.top, f.leftOpen = current.pc, current.top, 0
			f.step(f.fetch())
			f.schedule(thread{f.next, f.leftOpen, f.guard})
		})
	}
}

func (f *frame) step(in sandbox.Instruction) {
	switch in.Op {
	case lua.OP_RETURN:
		f.leave(results{values: f.list(in.A, in.B)})
	case lua.OP_TAILCALL:
		f.tailCall(f.read(in.A), f.list(in.A+1, in.B))
	case lua.OP_CALL:
		f.store(in.A, in.C, f.call(f.read(in.A), f.list(in.A+1, in.B)))
	case lua.OP_JMP, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_FORPREP, lua.OP_FORLOOP, lua.OP_TFORLOOP:
		f.branch(in)
	default:
		f.execute(in)
	}
}

func (f *frame) fetch() sandbox.Instruction {
	f.noteLength()
	f.proto, f.pc = f.code, f.next
	if f.stopped() {
		f.refuse("was stopped")
	}
	f.checkBranches()
	if f.guard != always || f.loop != nil {
		f.speculative++
		if f.speculative > mostSpeculative {
			f.refuse("runs for long in a branch")
		}
	}
	f.next++
	return sandbox.Decode(f.code.Code[f.pc])
}

func (f *frame) read(register int) value { return f.known(f.registers[register].value) }

func (f *frame) write(register int, v value) { f.set(&f.registers[register], v) }

func (f *frame) execute(in sandbox.Instruction) {
	switch in.Op {
	case lua.OP_MOVE:
		f.write(in.A, f.registers[in.B].value)
	case lua.OP_LOADK:
		f.write(in.A, f.lift(f.code.Constants[in.Wide()]))
	case lua.OP_LOADBOOL:
		f.write(in.A, boolean(in.B != 0))
		f.skipIf(in.C != 0)
	case lua.OP_LOADNIL:
		f.store(in.A, in.B-in.A+2, results{})
	case lua.OP_GETUPVAL:
		f.write(in.A, f.upvalues[in.B].at.value)
	case lua.OP_SETUPVAL:
		if f.upvalues[in.B].external {
			f.refuseEffect("assigns to the outer variable %s", f.code.DbgUpvalues[in.B])
		}
		f.set(f.upvalues[in.B].at, f.registers[in.A].value)
	case lua.OP_GETGLOBAL:
		f.write(in.A, f.index(value{lua: f.globals}, value{lua: f.code.Constants[in.Wide()]}))
	case lua.OP_SETGLOBAL:
		f.refuseEffect("assigns to the global %s", f.code.Constants[in.Wide()])
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		f.write(in.A, f.index(f.read(in.B), f.operand(in, in.C)))
	case lua.OP_SELF:
		owner := f.read(in.B)
		f.write(in.A, f.index(owner, f.operand(in, in.C)))
		f.write(in.A+1, owner)
	case lua.OP_NEWTABLE:
		f.countObject()
		f.write(in.A, value{kind: aTable, table: &table{entries: map[lua.LValue]*cell{}, round: f.currentRound()}})
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		f.assign(f.read(in.A), f.operand(in, in.B), f.operand(in, in.C))
	case lua.OP_SETLIST:
		f.setList(in)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_POW:
		f.write(in.A, f.arithmetic(in.Op, f.operand(in, in.B), f.operand(in, in.C)))
	case lua.OP_UNM:
		f.write(in.A, f.negate(f.read(in.B)))
	case lua.OP_NOT:
		f.write(in.A, boolean(!f.decide(f.where(f.registers[in.B].value, (*value).isTrue))))
	case lua.OP_CLOSURE:
		f.write(in.A, f.makeClosure(f.code.FunctionPrototypes[in.Wide()]))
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
	return f.read(operand)
}

// list returns the values of registers, which may each have several shapes. As in an instruction, size is one more than
// their count, or 0 for all up to the top.
func (f *frame) list(from, size int) []value {
	if size == 0 {
		size = f.top - from + 1
	}
	values := make([]value, size-1)
	for i := range values {
		values[i] = f.registers[from+i].value
	}
	return values
}

// store is the reverse of list.
func (f *frame) store(from, size int, given results) {
	if size == 0 {
		if given.isRagged {
			f.refuse("passes on results whose number depends on a branch")
		}
		size, f.leftOpen = len(given.values)+1, from+len(given.values)
	}
	if from+size > len(f.registers) {
		f.refuse("passes on too many results at once")
	}
	for i := range size - 1 {
		f.write(from+i, nth(given.values, i))
	}
}

func (f *frame) setList(in sandbox.Instruction) {
	if in.C == 0 {
		f.refuse("makes a long list")
	}
	size := in.B
	if size != 0 {
		size++
	}
	list := f.read(in.A)
	for i, item := range f.list(in.A+1, size) {
		f.assign(list, constant(float64((in.C-1)*lua.FieldsPerFlush+i+1)), item)
	}
}
