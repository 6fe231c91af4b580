package vm

import lua "github.com/yuin/gopher-lua"

// The bounds of an instruction's operands.
const (
	ConstantBit = 1 << 8 // marks operand B or C as a constant, not a register
	MaxC        = 1<<9 - 1
	MaxWide     = 1<<18 - 1
	MaxJump     = MaxWide >> 1
)

// Instruction is a decoded instruction.
type Instruction struct{ Op, A, B, C int }

// Encode makes an instruction. A wide operand is given as b, with c at 0.
func Encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

// SetJump completes an instruction whose wide operand is still 0.
func SetJump(code *uint32, distance int) { *code |= uint32(distance + MaxJump) }

// Decode takes an instruction apart.
func Decode(code uint32) Instruction {
	return Instruction{Op: int(code >> 26), A: int(code >> 18 & 0xff), B: int(code & 0x1ff), C: int(code >> 9 & 0x1ff)}
}

// Wide returns B and C as one operand.
func (i Instruction) Wide() int { return i.C<<9 | i.B }

// Jump returns how far a jump goes, from the instruction after it.
func (i Instruction) Jump() int { return i.Wide() - MaxJump }

// Constant returns the constant that operand B or C names, or Go's nil if it names a register.
func (Instruction) Constant(operand int, proto *lua.FunctionProto) lua.LValue {
	if operand&ConstantBit == 0 {
		return nil
	}
	return proto.Constants[operand&^ConstantBit]
}

// operand returns the value of operand B or C, given the call's registers.
func (Instruction) operand(operand int, registers []lua.LValue, proto *lua.FunctionProto) lua.LValue {
	if operand&ConstantBit == 0 {
		return registers[operand]
	}
	return proto.Constants[operand&^ConstantBit]
}
