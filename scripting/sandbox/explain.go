package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/peek"
)

// instruction is one that failed, with the means to name its operands.
type instruction struct {
	bytecode.Instruction
	fn        *lua.LFunction
	registers []lua.LValue
	operands  []bytecode.Variable
}

// instructionOf returns what a Lua frame is doing. Any other frame does nothing.
func (s *State) instructionOf(L *lua.LState, frame *peek.Frame) instruction {
	if frame == nil || frame.Fn.IsG || frame.Pc == 0 {
		return instruction{}
	}
	proto := frame.Fn.Proto
	in := instruction{Instruction: bytecode.Decode(proto.Code[frame.Pc-1]), fn: frame.Fn, registers: peek.Registers(L)[frame.LocalBase:]}
	if notes := s.notes[proto]; notes != nil {
		in.operands = notes.Operands[frame.Pc-1]
	}
	return in
}

func (in instruction) value(operand int) lua.LValue {
	return bytecode.Operand(operand, in.fn.Proto, in.registers)
}

func (in instruction) variable(i int) bytecode.Variable {
	if i < len(in.operands) {
		return in.operands[i]
	}
	return bytecode.Variable{}
}

// explain puts an error of the VM in lua5.1's words, which name the variable at fault.
func (s *State) explain(L *lua.LState, frame *peek.Frame, original string) *fault {
	in, place := s.instructionOf(L, frame), s.where(0)
	message := strings.TrimPrefix(original, place)
	switch has := func(prefix string) bool { return strings.HasPrefix(message, prefix) }; {
	case has("attempt to index"):
		if object, event := in.indexed(); object != nil && object.Type() != lua.LTTable && metamethod(L, object, event) == lua.LNil {
			return s.typeFault(place, "index", object, in, 0)
		}
		typeName, _, _ := strings.Cut(strings.TrimPrefix(message, "attempt to index a non-table object("), ")")
		message = "attempt to index a " + typeName + " value"
	case has("attempt to call") && in.Op == lua.OP_TFORLOOP:
		f := s.typeFault(place, "call", in.value(in.A), in, 0)
		f.advice = func() string { return "'for ... in' needs an iterator, such as pairs(t) or ipairs(t)" }
		return f
	case has("attempt to call"):
		return s.typeFault(place, "call", in.value(in.A), in, 0)
	case has("cannot perform"), has("__unm undefined"):
		if _, ok := asNumber(in.value(in.B)); ok {
			return s.typeFault(place, arithmeticVerb, in.value(in.C), in, 1)
		}
		return s.typeFault(place, arithmeticVerb, in.value(in.B), in, 0)
	case has("attempt to compare"):
		return s.comparisonFault(place, in)
	case has("for statement"):
		message = forMessages[strings.Fields(message)[2]]
	case has("too many recursions"):
		message = "loop in " + strings.TrimPrefix(message, "too many recursions in ")
	case has("registry overflow"):
		message = stackOverflow
	}
	return s.newFault(place + message)
}

const arithmeticVerb = "perform arithmetic on"

var forMessages = map[string]string{
	"init":  "'for' initial value must be a number",
	"limit": "'for' limit must be a number",
	"step":  "'for' step must be a number",
}

func (in instruction) indexed() (object lua.LValue, event string) {
	switch in.Op {
	case lua.OP_SETTABLE:
		return in.value(in.A), "__newindex"
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		return in.value(in.B), "__index"
	}
	return nil, ""
}

// typeFault blames the instruction's operand number i, which holds value.
func (s *State) typeFault(place, verb string, value lua.LValue, in instruction, i int) *fault {
	v := in.variable(i)
	if v.Kind == "" {
		return s.newFault(fmt.Sprintf("%sattempt to %s a %v value", place, verb, value.Type()))
	}
	f := s.newFault(fmt.Sprintf("%sattempt to %s %s '%s' (a %v value)", place, verb, v.Kind, v.Name, value.Type()))
	if value == lua.LNil {
		f.advice = s.adviceOnNil(in, v)
	}
	return f
}

func (s *State) comparisonFault(place string, in instruction) *fault {
	f := s.newFault(place + comparisonMessage(in.value(in.B), in.value(in.C)))
	if in.value(in.B) == lua.LNil || in.value(in.C) == lua.LNil {
		first, second := s.adviceOnNil(in, in.variable(0)), s.adviceOnNil(in, in.variable(1))
		f.advice = func() string { return first() + second() }
	}
	return f
}

func comparisonMessage(a, b lua.LValue) string {
	if a.Type() == b.Type() {
		return fmt.Sprintf("attempt to compare two %v values", a.Type())
	}
	return fmt.Sprintf("attempt to compare %v with %v", a.Type(), b.Type())
}

// failOperand raises the error of a Go function that stands in for an operator.
func (s *State) failOperand(L *lua.LState, verb string, value lua.LValue, i int) {
	in := s.instructionOf(L, peek.TopFrame(L).Parent)
	s.throw(L, s.typeFault(s.where(1), verb, value, in, i))
}
