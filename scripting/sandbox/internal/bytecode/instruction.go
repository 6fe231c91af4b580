package bytecode

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
)

const (
	constantBit = 1 << 8 // marks operand B or C as a constant, not a register
	maxC        = 1<<9 - 1
	maxWide     = 1<<18 - 1
	jumpBias    = maxWide >> 1
)

// Instruction is a decoded instruction.
type Instruction struct{ Op, A, B, C int }

// Decode takes an instruction apart.
func Decode(code uint32) Instruction {
	return Instruction{Op: int(code >> 26), A: int(code >> 18 & 0xff), B: int(code & 0x1ff), C: int(code >> 9 & 0x1ff)}
}

// Operand returns the value of operand B or C.
func Operand(operand int, proto *lua.FunctionProto, registers []lua.LValue) lua.LValue {
	if operand&constantBit != 0 {
		return proto.Constants[operand&^constantBit]
	}
	return registers[operand]
}

func (f *function) here() int { return len(f.proto.Code) }

func (f *function) emitWord(word uint32) int {
	f.proto.Code = append(f.proto.Code, word)
	f.proto.DbgSourcePositions = append(f.proto.DbgSourcePositions, f.line)
	return f.here() - 1
}

func (f *function) emit(op, a, b, c int) int { return f.emitWide(op, a, c<<9|b) }

func (f *function) emitWide(op, a, wide int) int {
	if wide > maxWide {
		syntax.Fail(f.line, "this function has more than %d constants or functions", maxWide)
	}
	return f.emitWord(uint32(op<<26 | a<<18 | wide))
}

// jump emits a jump that aim or land completes.
func (f *function) jump() int { return f.emitWide(lua.OP_JMP, 0, 0) }

func (f *function) aim(target int, jumps ...int) {
	for _, at := range jumps {
		distance := target - at - 1
		if distance < -jumpBias || distance > jumpBias {
			syntax.Fail(f.proto.DbgSourcePositions[at], "this block is too long")
		}
		f.proto.Code[at] |= uint32(distance + jumpBias)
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

// Wide returns B and C as one operand.
func (i Instruction) Wide() int { return i.C<<9 | i.B }

// Jump returns how far a jump goes, from the instruction after it.
func (i Instruction) Jump() int { return i.Wide() - jumpBias }

// Constant returns the constant that operand B or C names, or Go's nil if it names a register.
func (Instruction) Constant(operand int, proto *lua.FunctionProto) lua.LValue {
	if operand&constantBit == 0 {
		return nil
	}
	return proto.Constants[operand&^constantBit]
}
