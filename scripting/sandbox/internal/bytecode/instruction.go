package bytecode

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
	"rubble/scripting/sandbox/internal/vm"
)

func (f *function) here() int { return len(f.proto.Code) }

func (f *function) emitWord(word uint32) int {
	f.proto.Code = append(f.proto.Code, word)
	f.proto.DbgSourcePositions = append(f.proto.DbgSourcePositions, f.line)
	f.notes.InUse = append(f.notes.InUse, uint8(f.free))
	f.notes.Readers = append(f.notes.Readers, 0)
	return f.here() - 1
}

func (f *function) emit(op, a, b, c int) int { return f.emitWord(vm.Encode(op, a, b, c)) }

func (f *function) emitWide(op, a, wide int) int {
	if wide > vm.MaxWide {
		syntax.Fail(f.line, "this function has more than %d constants or functions", vm.MaxWide)
	}
	return f.emit(op, a, wide, 0)
}

// jump emits a jump that aim or land completes.
func (f *function) jump() int { return f.emitWide(lua.OP_JMP, 0, 0) }

func (f *function) aim(target int, jumps ...int) {
	for _, at := range jumps {
		distance := target - at - 1
		if distance < -vm.MaxJump || distance > vm.MaxJump {
			syntax.Fail(f.proto.DbgSourcePositions[at], "this block is too long")
		}
		vm.SetJump(&f.proto.Code[at], distance)
	}
}

func (f *function) land(jumps ...int) { f.aim(f.here(), jumps...) }

func (f *function) constant(value lua.LValue) int {
	key := value
	if x, ok := value.(lua.LNumber); ok && x == 0 && math.Signbit(float64(x)) {
		key = nil // as a map key, -0 is 0
	}
	index, ok := f.constants[key]
	if !ok {
		index = len(f.proto.Constants)
		f.constants[key] = index
		f.proto.Constants = append(f.proto.Constants, value)
	}
	return index
}

// note records where the operands of the last instruction came from.
func (f *function) note(operands ...*syntax.Expr) {
	variables := make([]Variable, len(operands))
	for i, e := range operands {
		variables[i] = f.describe(e, true)
	}
	f.notes.Operands[f.here()-1] = variables
}

// noteReader records that the last instruction is the only one to read an operand, if that is no variable and no code
// can run between its making and its reading.
func (f *function) noteReader(operand int) {
	if last := len(f.locals) - 1; operand >= vm.ConstantBit || last >= 0 && operand <= f.locals[last].register {
		return
	}
	reader := f.here() - 1
	maker := reader - 1
	if in := vm.Decode(f.proto.Code[maker]); in.Op == lua.OP_GETUPVAL && in.A > operand {
		maker--
	}
	switch in := vm.Decode(f.proto.Code[maker]); in.Op {
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_UNM, lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_CALL:
		if in.A == operand {
			f.notes.Readers[maker] = uint8(reader - maker)
		}
	}
}

func (f *function) describe(e *syntax.Expr, withOwner bool) Variable {
	switch {
	case e.Kind == syntax.Name:
		return f.resolve(e.Text)
	case e.Kind == syntax.Paren && e.Left.Kind != syntax.Method:
		return f.describe(e.Left, withOwner)
	case e.Kind != syntax.Index:
		return Variable{}
	}
	field := Variable{Kind: "field", Name: "?"}
	if e.Right.Kind == syntax.String {
		field.Name = e.Right.Text
	}
	if withOwner {
		owner := f.describe(e.Left, false)
		field.Owner = &owner
	}
	return field
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
