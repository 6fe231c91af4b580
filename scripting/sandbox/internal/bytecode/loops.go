package bytecode

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
)

type loop struct {
	scope  scope
	breaks []int
}

func (f *function) loopStatement(s *syntax.Stmt) {
	outer := f.loop
	f.loop = &loop{scope: f.enter()}
	switch s.Kind {
	case syntax.While:
		f.whileLoop(s)
	case syntax.Repeat:
		f.repeatLoop(s)
	case syntax.NumericFor:
		f.numericFor(s)
	default:
		f.genericFor(s)
	}
	f.land(f.loop.breaks...)
	f.loop = outer
}

func (f *function) breakStatement() {
	if f.loop == nil {
		syntax.Fail(f.line, "'break' is not inside a loop")
	}
	f.closeUpvalues(f.loop.scope)
	f.loop.breaks = append(f.loop.breaks, f.jump())
}

func (f *function) whileLoop(s *syntax.Stmt) {
	start := f.here()
	done := f.jumpIf(false, s.Values[0])
	f.block(s.Body)
	f.line = s.Line
	f.aim(start, f.jump())
	f.land(done...)
}

func (f *function) repeatLoop(s *syntax.Stmt) {
	start, body := f.here(), f.enter()
	f.statements(s.Body)
	done := f.jumpIf(true, s.Values[0]) // it sees the body's locals
	f.closeUpvalues(body)
	f.aim(start, f.jump())
	f.land(done...)
	f.leave(body)
}

func (f *function) numericFor(s *syntax.Stmt) {
	base := f.free
	for _, value := range s.Values {
		switch value.Kind {
		case syntax.Number, syntax.Unary:
			f.push(value)
		default: // it may be a string that holds a number
			f.callOperator(f.operators.ForValue, value.Line, value)
		}
	}
	if len(s.Values) == 2 {
		f.push(&syntax.Expr{Kind: syntax.Number, Line: s.Line, Number: 1})
	}
	f.line = s.Line
	prepare := f.emitWide(lua.OP_FORPREP, base, 0)
	f.forBody(s)
	f.land(prepare)
	f.aim(prepare+1, f.emitWide(lua.OP_FORLOOP, base, 0))
}

func (f *function) genericFor(s *syntax.Stmt) {
	base := f.free
	f.pushExactly(s.Values, 3)
	f.line = s.Line
	prepare := f.jump()
	f.forBody(s)
	f.land(prepare)
	f.emit(lua.OP_TFORLOOP, base, 0, len(s.Names))
	f.aim(prepare+1, f.jump())
}

func (f *function) forBody(s *syntax.Stmt) {
	body := f.enter()
	f.declare(f.reserve(len(s.Names)), s.Names...)
	f.statements(s.Body)
	f.line = s.Line
	f.leave(body)
}
