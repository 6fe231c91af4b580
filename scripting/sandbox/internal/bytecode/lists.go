package bytecode

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
	"rubble/scripting/sandbox/internal/vm"
)

// all stands for a count of values that is known only at run time.
const all = -1

// pushAll pushes a list and returns its length plus before, or all.
func (f *function) pushAll(list []*syntax.Expr, before int) int {
	for i, e := range list {
		if i == len(list)-1 && e.IsMultiple() {
			f.pushResults(e, all)
			return all
		}
		f.push(e)
	}
	return before + len(list)
}

// pushExactly pushes a list, cut or padded with nil to count values.
func (f *function) pushExactly(list []*syntax.Expr, count int) {
	end := f.free + count
	for i, e := range list {
		if i == len(list)-1 && e.IsMultiple() {
			f.pushResults(e, max(count-i, 0))
		} else {
			f.push(e)
		}
	}
	if f.free < end {
		f.emit(lua.OP_LOADNIL, f.reserve(end-f.free), end-1, 0)
	}
	f.free = end
}

// pushResults pushes count values of a call or of "...".
func (f *function) pushResults(e *syntax.Expr, count int) {
	if e.IsCall() {
		f.call(lua.OP_CALL, e, count)
	} else {
		if f.proto.IsVarArg == 0 {
			syntax.Fail(e.Line, "cannot use '...' outside a vararg function")
		}
		f.proto.IsVarArg &^= lua.VarArgNeedsArg
		f.emit(lua.OP_VARARG, f.free, count+1, 0)
	}
	f.reserve(max(count, 0))
}

func (f *function) call(op int, e *syntax.Expr, results int) {
	base, self := f.free, 0
	callee := f.describe(e.Left, true)
	if e.Kind == syntax.Method {
		object := f.register(e.Left)
		f.free = base
		f.reserve(2)
		f.operation(e, lua.OP_SELF, base, object, f.operand(&syntax.Expr{Kind: syntax.String, Line: e.Line, Text: e.Text}))
		if len(e.List) == 0 { // an argument could run code before the method reads its object
			f.noteReader(object)
		}
		f.free, self = base+2, 1
		callee = Variable{Kind: "method", Name: e.Text, Owner: &Variable{Kind: "local", Slot: base + 1}}
	} else {
		f.push(e.Left)
	}
	arguments := f.pushAll(e.List, self)
	f.line = e.Line
	at := f.emit(op, base, arguments+1, results+1)
	f.notes.Operands[at] = []Variable{callee}
	f.noteTarget(at, e)
	f.proto.DbgCalls = append(f.proto.DbgCalls, lua.DbgCall{Name: cmp.Or(callee.Name, "?"), Pc: at})
	f.free = base
}

// callOperator pushes the result of one of the Operators.
func (f *function) callOperator(operator *lua.LFunction, line int, operands ...*syntax.Expr) {
	f.line = line
	base := f.reserve(1)
	f.emitWide(lua.OP_LOADK, base, f.constant(operator))
	for _, e := range operands {
		f.push(e)
	}
	f.line = line
	f.emit(lua.OP_CALL, base, len(operands)+1, 2)
	f.note(operands...)
	f.free = base + 1
}

func (f *function) pushTable(e *syntax.Expr) {
	pairs := 0
	for _, item := range e.List {
		pairs += bit(item.Kind == syntax.Pair)
	}
	items := len(e.List) - pairs
	if len(e.List) == 0 {
		items = 4
	}
	f.line = e.Line
	table := f.reserve(1)
	// Without size hints the VM makes room for 32 entries at the first one.
	f.emit(lua.OP_NEWTABLE, table, min(items, vm.MaxC), min(max(pairs, 1), vm.MaxC))

	batch, pending := 1, 0
	for i, item := range e.List {
		switch {
		case item.Kind == syntax.Pair:
			f.emit(storeOpcode(item.Left), table, f.key(item.Left), f.operand(item.Right))
			f.free = table + 1 + pending
		case i == len(e.List)-1 && item.IsMultiple():
			f.pushResults(item, all)
			pending = all
		default:
			f.push(item)
			pending++
			if pending == lua.FieldsPerFlush {
				f.storeItems(table, batch, pending)
				batch, pending = batch+1, 0
			}
		}
	}
	if pending != 0 {
		f.storeItems(table, batch, pending)
	}
}

func (f *function) storeItems(table, batch, count int) {
	if batch <= vm.MaxC {
		f.emit(lua.OP_SETLIST, table, max(count, 0), batch)
	} else {
		f.emit(lua.OP_SETLIST, table, max(count, 0), 0)
		f.emitWord(uint32(batch))
	}
	f.free = table + 1
}
