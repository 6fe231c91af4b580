package sandbox

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/vm"
)

// instruction is one that failed, with the means to name its operands.
type instruction struct {
	vm.Instruction
	thread    *lua.LState
	fn        *lua.LFunction
	registers []lua.LValue
	operands  []bytecode.Variable
}

// instructionOf returns what a Lua frame is doing, and the zero instruction for any other.
func (x explainer) instructionOf(L *lua.LState, frame *vm.Frame) instruction {
	if frame == nil || frame.Fn.IsG || frame.Pc == 0 {
		return instruction{}
	}
	operands := x.sources.notes[frame.Fn.Proto].Operands[frame.Pc-1]
	return instruction{frame.Instruction(), L, frame.Fn, frame.Registers(L), operands}
}

func (in instruction) value(operand int) lua.LValue {
	if constant := in.Constant(operand, in.fn.Proto); constant != nil {
		return constant
	}
	return in.registers[operand]
}

func (in instruction) variable(i int) bytecode.Variable {
	if i < len(in.operands) {
		return in.operands[i]
	}
	return bytecode.Variable{}
}

// explain puts an error that the running instruction raised in lua5.1's words, which name the variable at fault.
func (x explainer) explain(L *lua.LState, original string) *fault {
	in, place := x.instructionOf(L, vm.TopFrame(L)), x.prefix(0)
	problem, message := vm.Classify(original, place)
	switch problem {
	case vm.BadIndex:
		if object, event := in.indexed(); object != nil && object.Type() != lua.LTTable && L.GetMetaField(object, event) == lua.LNil {
			return x.typeFault(place, "index", object, in, 0)
		}
	case vm.BadCall:
		f := x.typeFault(place, "call", in.value(in.A), in, 0)
		if in.Op == lua.OP_TFORLOOP {
			f.advice = func() string { return "'for ... in' needs an iterator, such as pairs(t) or ipairs(t)" }
		}
		return f
	case vm.BadArithmetic:
		if _, ok := number.Of(in.value(in.B)); ok {
			return x.typeFault(place, arithmeticVerb, in.value(in.C), in, 1)
		}
		return x.typeFault(place, arithmeticVerb, in.value(in.B), in, 0)
	case vm.BadComparison:
		return x.comparisonFault(place, in)
	}
	return x.new(place + message)
}

const arithmeticVerb = "perform arithmetic on"

// failOperand blames operand number i of the operator that the running Go function stands in for.
func failOperand(L *lua.LState, verb string, value lua.LValue, i int) {
	x := faultsOf(L)
	throw(L, x.typeFault(x.prefix(1), verb, value, x.instructionOf(L, vm.TopFrame(L).Parent), i))
}

func (in instruction) indexed() (object lua.LValue, event string) {
	switch in.Op {
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		return in.value(in.A), "__newindex"
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		return in.value(in.B), "__index"
	}
	return nil, ""
}

// typeFault blames the instruction's operand number i, which holds value.
func (x explainer) typeFault(place, verb string, value lua.LValue, in instruction, i int) *fault {
	v := in.variable(i)
	if v.Kind == "" {
		return x.new(fmt.Sprintf("%sattempt to %s a %v value", place, verb, value.Type()))
	}
	f := x.new(fmt.Sprintf("%sattempt to %s %s '%s' (a %v value)", place, verb, v.Kind, v.Name, value.Type()))
	if value == lua.LNil {
		f.advice = x.sources.adviceOnNil(in, v)
	}
	return f
}

func (x explainer) comparisonFault(place string, in instruction) *fault {
	f := x.new(place + comparisonMessage(in.value(in.B), in.value(in.C)))
	if in.value(in.B) == lua.LNil || in.value(in.C) == lua.LNil {
		first, second := x.sources.adviceOnNil(in, in.variable(0)), x.sources.adviceOnNil(in, in.variable(1))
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
