package bytecode

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/engine/portable"
	"rubble/scripting/sandbox/internal/syntax"
	"rubble/scripting/sandbox/internal/vm"
)

// maxDepth bounds chains such as a+b+c+..., which the parser reads without nesting.
const maxDepth = 10_000

var arithmetic = map[string]int{"+": lua.OP_ADD, "-": lua.OP_SUB, "*": lua.OP_MUL, "/": lua.OP_DIV, "^": lua.OP_POW}

func (f *function) descend(e *syntax.Expr) {
	f.depth++
	if f.depth > maxDepth {
		syntax.Fail(e.Line, "this expression is too long")
	}
}

func (f *function) ascend() { f.depth-- }

// push evaluates e into the next free register, and returns that.
func (f *function) push(e *syntax.Expr) int {
	f.descend(e)
	defer f.ascend()
	target := f.free
	switch {
	case e.IsMultiple():
		f.pushResults(e, 1)
	case e.Kind == syntax.Paren:
		f.push(e.Left)
	case e.Kind == syntax.Table:
		f.pushTable(e)
	case isOperator(e, "and"), isOperator(e, "or"):
		f.push(e.Left)
		f.emit(lua.OP_TEST, target, 0, bit(e.Text == "or"))
		decided := f.jump()
		f.free = target
		f.push(e.Right)
		f.land(decided)
	case isOperator(e, ".."):
		f.callOperator(f.operators.Concat, e.Line, concatenated(e)...)
	case isOperator(e, "%"):
		f.callOperator(f.operators.Modulo, e.Line, e.Left, e.Right)
	case isCalledPower(e):
		f.callOperator(f.operators.Power, e.Line, e.Left, e.Right)
	case isOperator(e, "#"):
		f.callOperator(f.operators.Length, e.Line, e.Left)
	default:
		f.evaluate(e, target)
		f.reserve(1)
	}
	return target
}

// evaluate computes e and only then writes it to target, which e may therefore read.
func (f *function) evaluate(e *syntax.Expr, target int) {
	free := f.free
	f.line = e.Line
	op, isArithmetic := arithmetic[e.Text]
	switch {
	case e.Kind == syntax.Nil:
		f.emit(lua.OP_LOADNIL, target, target, 0)
	case literal(e) != nil:
		f.emitWide(lua.OP_LOADK, target, f.constant(literal(e)))
	case e.Kind == syntax.Name:
		f.load(f.resolve(e.Text), target)
	case e.Kind == syntax.Closure:
		f.closure(e.Function, target)
	case e.Kind == syntax.Index && isTableField(e.Right):
		f.operation(e, lua.OP_GETTABLEKS, target, f.register(e.Left), f.operand(e.Right))
	case e.Kind == syntax.Index:
		f.operation(e, lua.OP_GETTABLE, target, f.register(e.Left), f.key(e.Right))
	case isOperator(e, "not"):
		f.operation(e, lua.OP_NOT, target, f.register(e.Left), 0)
	case e.Kind == syntax.Unary && e.Text == "-":
		f.operation(e, lua.OP_UNM, target, f.register(e.Left), 0)
	case e.Kind == syntax.Binary && isArithmetic && !isCalledPower(e):
		f.operation(e, op, target, f.operand(e.Left), f.operand(e.Right))
	case isComparison(e):
		holds := f.jumpIf(true, e)
		f.emit(lua.OP_LOADBOOL, target, 0, 1)
		f.land(holds...)
		f.emit(lua.OP_LOADBOOL, target, 1, 0)
	default:
		f.emit(lua.OP_MOVE, target, f.push(e), 0)
	}
	f.free = free
}

func (f *function) operation(e *syntax.Expr, op, target, left, right int) {
	f.line = e.Line
	f.emit(op, target, left, right)
	if e.Kind == syntax.Binary {
		f.note(e.Left, e.Right)
	} else {
		f.note(e.Left)
	}
	switch op {
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		f.noteReader(left)
		f.noteReader(right)
	case lua.OP_UNM, lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		f.noteReader(left)
	}
}

// register returns a register that holds e: its own, if it is a local.
func (f *function) register(e *syntax.Expr) int {
	for e.Kind == syntax.Paren {
		e = e.Left
	}
	if e.Kind == syntax.Name {
		if v := f.resolve(e.Text); v.Kind == "local" {
			return v.Slot
		}
	}
	return f.push(e)
}

// operand is register for instructions that also take a constant.
func (f *function) operand(e *syntax.Expr) int {
	if value := literal(e); value != nil {
		if index := f.constant(value); index < vm.ConstantBit {
			return index | vm.ConstantBit
		}
	}
	return f.register(e)
}

// isTableField reports whether a key is for the instructions that take only strings. They are the quicker on a table,
// but copy the key to the heap for a metamethod, and pos and vel are nearly always a body's.
func isTableField(key *syntax.Expr) bool {
	return key.Kind == syntax.String && key.Text != "pos" && key.Text != "vel"
}

// key is operand for a table's key. One that may be sparse has to be in a register.
func (f *function) key(e *syntax.Expr) int {
	if e.Kind == syntax.Number && e.Number > vm.NearKeys {
		return f.register(e)
	}
	return f.operand(e)
}

// literal returns the value that e spells out, or Go's nil.
func literal(e *syntax.Expr) lua.LValue {
	switch e.Kind {
	case syntax.Nil:
		return lua.LNil
	case syntax.True:
		return lua.LTrue
	case syntax.False:
		return lua.LFalse
	case syntax.Number:
		return lua.LNumber(e.Number)
	case syntax.String:
		return lua.LString(e.Text)
	default:
		return nil
	}
}

func isOperator(e *syntax.Expr, text string) bool {
	return (e.Kind == syntax.Binary || e.Kind == syntax.Unary) && e.Text == text
}

// isCalledPower reports whether e is a power that needs Operators.Power.
func isCalledPower(e *syntax.Expr) bool {
	if !isOperator(e, "^") {
		return false
	}
	exponent := e.Right
	for exponent.Kind == syntax.Paren || exponent.Kind == syntax.Unary && exponent.Text == "-" {
		exponent = exponent.Left
	}
	return exponent.Kind != syntax.Number || !portable.PlainExponent(exponent.Number)
}

func concatenated(e *syntax.Expr) (parts []*syntax.Expr) {
	for ; isOperator(e, ".."); e = e.Right {
		parts = append(parts, e.Left)
	}
	return append(parts, e)
}
