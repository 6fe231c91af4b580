package sandbox

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

const instructionsPerCompute = 100_000

// watch looks at each instruction of a thread before it runs. The VM has no other hook for a write to an upvalue, or to
// a field that a table already has.
type watch struct {
	frozen       map[any]frozen // tables and upvalues
	passing      map[any]frozen // the latest short-lived copies: see FreezePassing
	compute      func(*lua.LState)
	instructions int
}

type frozen struct {
	name   fmt.Stringer
	number int
}

func (w *watch) reset() { w.frozen, w.passing, w.instructions = nil, nil, 0 }

// Freeze makes it an error for a thread's code to change a *lua.LTable or a *lua.Upvalue, and gives the name for it.
func (s *State) Freeze(copied any, name fmt.Stringer) {
	w := s.runner.watch
	if w.frozen == nil {
		w.frozen = map[any]frozen{}
	}
	w.frozen[copied] = frozen{name, len(w.frozen)}
}

// FreezePassing is Freeze for a copy that the thread is likely to drop. So that it can, only the latest stay frozen.
func (s *State) FreezePassing(copied any, name fmt.Stringer) {
	const most = 4096
	w := s.runner.watch
	if w.passing == nil || len(w.passing) == most {
		w.passing = map[any]frozen{}
	}
	w.passing[copied] = frozen{name: name}
}

func (w *watch) look(stack *vm.Stack) {
	L := stack.Running()
	frame := vm.TopFrame(L)
	w.instructions++
	if stores>>frame.Opcode()&1 != 0 {
		w.checkWrite(stack, L, frame)
	}
	if w.instructions >= instructionsPerCompute && w.compute != nil && isRestingPlace(frame) {
		stack.Restore()
		w.compute(L)
	}
}

const stores = uint64(1<<lua.OP_SETGLOBAL | 1<<lua.OP_SETUPVAL | 1<<lua.OP_SETTABLE | 1<<lua.OP_SETTABLEKS)

// isRestingPlace reports whether a call is at a loop's end or has just begun. Every endless run passes such a place,
// and no value is in flight there.
func isRestingPlace(frame *vm.Frame) bool {
	in := frame.Instruction()
	return in.Op == lua.OP_JMP && in.Jump() < 0 || in.Op == lua.OP_FORLOOP || in.Op == lua.OP_TFORLOOP || frame.Pc == 1
}

func (w *watch) checkWrite(stack *vm.Stack, L *lua.LState, frame *vm.Frame) {
	switch in := frame.Instruction(); in.Op {
	case lua.OP_SETGLOBAL:
		refuseWrite(L, 0, frame.Fn.Proto.Constants[in.Wide()].String())
	case lua.OP_SETUPVAL:
		if _, is := w.find(frame.Fn.Upvalues[in.B]); is {
			refuseWrite(L, 0, frame.Fn.Proto.DbgUpvalues[in.B])
		}
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		stack.Restore()
		if table, isTable := frame.Registers(L)[in.A].(*lua.LTable); isTable {
			w.checkStore(L, table, frame)
		}
	}
}

func (w *watch) find(copied any) (name fmt.Stringer, isFrozen bool) {
	found, is := w.frozen[copied]
	if !is && w.passing != nil {
		found, is = w.passing[copied]
	}
	return found.name, is
}

// checkStore follows __newindex to the table that a store would change. A function there answers for itself.
func (w *watch) checkStore(L *lua.LState, table *lua.LTable, frame *vm.Frame) {
	for range lua.MaxTableGetLoop {
		next := L.GetMetaField(table, "__newindex")
		if next == lua.LNil || vm.Get(table, faultsOf(L).instructionOf(L, frame).value(frame.Instruction().B)) != lua.LNil {
			if name, is := w.find(table); is {
				refuseWrite(L, 0, name.String())
			}
			return
		}
		var isTable bool
		table, isTable = next.(*lua.LTable)
		if !isTable {
			return
		}
	}
}

func refuseWrite(L *lua.LState, level int, name string) {
	const text = "%sa thread has only a read-only copy of '%s'; keep what threads change in a shared { ... } table"
	throw(L, faultsOf(L).new(fmt.Sprintf(text, faultsOf(L).prefix(level), name)))
}

// guardLibraries makes the functions that change their first argument refuse a frozen one.
func (w *watch) guardLibraries(L *lua.LState) {
	guard := func(library *lua.LTable, names ...string) {
		for _, name := range names {
			fn := library.RawGetString(name).(*lua.LFunction)
			change := fn.GFunction
			fn.GFunction = func(L *lua.LState) int {
				if name, is := w.find(L.Get(1)); is {
					refuseWrite(L, 1, name.String())
				}
				return change(L)
			}
		}
	}
	guard(L.G.Global, "rawset", "setmetatable")
	guard(L.GetGlobal("table").(*lua.LTable), "insert", "remove", "sort")
}
