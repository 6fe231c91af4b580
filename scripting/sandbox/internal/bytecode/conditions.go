package bytecode

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
)

var comparisons = map[string]struct {
	op              int
	negate, reverse bool
}{
	"==": {op: lua.OP_EQ}, "~=": {op: lua.OP_EQ, negate: true},
	"<": {op: lua.OP_LT}, ">": {op: lua.OP_LT, reverse: true},
	"<=": {op: lua.OP_LE}, ">=": {op: lua.OP_LE, reverse: true},
}

func isComparison(e *syntax.Expr) bool {
	_, ok := comparisons[e.Text]
	return ok && e.Kind == syntax.Binary
}

// jumpIf emits jumps that are taken when the truth of e is wanted, and returns them.
func (f *function) jumpIf(wanted bool, e *syntax.Expr) []int {
	f.descend(e)
	defer f.ascend()
	free := f.free
	f.line = e.Line
	switch {
	case e.Kind == syntax.Paren:
		return f.jumpIf(wanted, e.Left)
	case isOperator(e, "not"):
		return f.jumpIf(!wanted, e.Left)
	case isOperator(e, "and"), isOperator(e, "or"):
		decisive := e.Text == "or"
		early, late := f.jumpIf(decisive, e.Left), f.jumpIf(wanted, e.Right)
		if decisive == wanted {
			return append(early, late...)
		}
		f.land(early...)
		return late
	case literal(e) != nil:
		if lua.LVAsBool(literal(e)) != wanted {
			return nil
		}
	case isComparison(e):
		comparison := comparisons[e.Text]
		left, right := f.operand(e.Left), f.operand(e.Right)
		if comparison.reverse {
			left, right = right, left
		}
		f.line = e.Line
		f.emit(comparison.op, bit(wanted != comparison.negate), left, right)
		f.note(e.Left, e.Right)
	default:
		f.emit(lua.OP_TEST, f.register(e), 0, bit(wanted))
	}
	f.free = free
	return []int{f.jump()}
}
