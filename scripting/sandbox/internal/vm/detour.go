package vm

import lua "github.com/yuin/gopher-lua"

// detour lets the VM's own instructions use sparse keys. The VM has no hook for a raw read or store, but it asks its
// context before each instruction. The work on a sparse key is done at that moment, and the instruction is handed a
// stand-in for the table, with the key 1. Its registers are put back before the next. The zero value is ready for use.
type detour struct {
	ignored uint64 // a bit for each opcode that needs no look; none while registers are swapped

	standIn                    lua.LTable
	slots                      [3]lua.LValue // the stand-in's array: the value, and the table and key that it displaced
	tableRegister, keyRegister *lua.LValue   // nil unless it is to be put back
}

const otherOpcodes = ^uint64(1<<lua.OP_GETTABLE | 1<<lua.OP_SETTABLE | 1<<lua.OP_SETLIST)

// Prepare must be called before each instruction. If the instruction is then not to run, Restore must follow.
func (s *Stack) Prepare() {
	frame := TopFrame(s.running)
	code := frame.Fn.Proto.Code[frame.Pc-1]
	if s.ignored>>(code>>26)&1 != 0 {
		return
	}
	if s.ignored == 0 {
		s.Restore()
	}
	// A use of an array's item leaves by the shortest way, as that is what dense tables pay.
	var table, key int
	switch in := Decode(code); in.Op {
	case lua.OP_GETTABLE:
		table, key = in.B, in.C
	case lua.OP_SETTABLE:
		table, key = in.A, in.B
	case lua.OP_SETLIST:
		table, key = in.A, ConstantBit
	default:
		return
	}
	r := registers(s.running)
	t, isTable := r[frame.LocalBase+table].(*lua.LTable)
	if !isTable {
		return
	}
	if key < ConstantBit {
		if n, isNumber := r[frame.LocalBase+key].(lua.LNumber); isNumber && isPlain(t, n) {
			return
		}
	}
	s.look(t, s.running, frame)
}

// isPlain reports whether the VM by itself reads and stores that key well: it is an item of the array, or appends one.
func isPlain(t *lua.LTable, n lua.LNumber) bool {
	array, i := *arrayPart(t), int(n)-1
	if lua.LNumber(i+1) != n {
		return false
	}
	if uint(i) < uint(len(array)) {
		_, isHole := array[i].(*lua.LNilType)
		return !isHole
	}
	_, hasMeta := t.Metatable.(*lua.LTable)
	return i == len(array) && i < cap(array) && !hasMeta && len(*hashKeys(t)) == 0
}

// Restore puts back the registers that the latest Prepare swapped.
func (d *detour) Restore() {
	if d.tableRegister != nil {
		*d.tableRegister = d.slots[1]
	}
	if d.keyRegister != nil {
		*d.keyRegister = d.slots[2]
	}
	d.ignored, d.tableRegister, d.keyRegister = otherOpcodes, nil, nil
	clear(d.slots[:])
}

func (d *detour) look(t *lua.LTable, thread *lua.LState, frame *Frame) {
	switch in, r := frame.Instruction(), frame.Registers(thread); {
	case in.Op == lua.OP_SETTABLE:
		d.store(t, in, r, frame.Fn.Proto)
	case in.Op == lua.OP_SETLIST:
		if annexOf(t) != nil {
			grow(t, listEnd(thread, frame))
		}
	case in.C < ConstantBit && wholeKey(r[in.C]) > NearKeys: // a constant is never sparse
		d.read(t, wholeKey(r[in.C]), in, r)
	}
}

func (d *detour) read(t *lua.LTable, i int, in Instruction, r []lua.LValue) {
	t, value := holder(t, r[in.C], "__index")
	if value == lua.LNil || i <= len(*arrayPart(t)) {
		return
	}
	d.swap(&r[in.B], &r[in.C], value)
	switch in.A { // the result may take the place of either
	case in.B:
		d.tableRegister = nil
	case in.C:
		d.keyRegister = nil
	}
}

func (d *detour) store(t *lua.LTable, in Instruction, r []lua.LValue, proto *lua.FunctionProto) {
	key := in.operand(in.B, r, proto)
	if meta, ok := t.Metatable.(*lua.LTable); ok && meta.RawGetString("__newindex") != lua.LNil {
		t, _ = holder(t, key, "__newindex")
		if t == nil {
			return
		}
	}
	if i := wholeKey(key); i == 0 {
		beforeStore(t, key, in.operand(in.C, r, proto))
	} else if i > len(*arrayPart(t)) && !reach(t, i) {
		setSparse(t, i, in.operand(in.C, r, proto))
		d.swap(&r[in.A], &r[in.B], lua.LTrue)
	}
}

func (d *detour) swap(table, key *lua.LValue, value lua.LValue) {
	d.slots = [...]lua.LValue{value, *table, *key} // so Measure still reaches the table
	d.standIn.Metatable, *arrayPart(&d.standIn) = lua.LNil, d.slots[:]
	d.ignored, d.tableRegister, d.keyRegister = 0, table, key
	*table, *key = &d.standIn, lua.LNumber(1)
}

// holder follows __index or __newindex to the table where a read or store of a key ends, and returns what is
// there. The table is nil if the way leads to a function or an error, which the VM sees to.
func holder(t *lua.LTable, key lua.LValue, event string) (*lua.LTable, lua.LValue) {
	for range lua.MaxTableGetLoop {
		value := Get(t, key)
		meta, hasMeta := t.Metatable.(*lua.LTable)
		if value != lua.LNil || !hasMeta {
			return t, value
		}
		switch next := meta.RawGetString(event).(type) {
		case *lua.LNilType:
			return t, value
		case *lua.LTable:
			t = next
		default:
			return nil, lua.LNil
		}
	}
	return nil, lua.LNil
}

// listEnd returns the last key that the running OP_SETLIST stores.
func listEnd(thread *lua.LState, frame *Frame) int {
	in := frame.Instruction()
	batch, count := in.C, in.B
	if batch == 0 {
		batch = int(frame.Fn.Proto.Code[frame.Pc])
	}
	if count == 0 {
		count = thread.GetTop() - in.A - 1
	}
	return min((batch-1)*lua.FieldsPerFlush+count, maxArrayIndex-1)
}
