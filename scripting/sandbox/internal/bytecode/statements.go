package bytecode

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
)

func (f *function) block(body syntax.Block) {
	s := f.enter()
	f.statements(body)
	f.leave(s)
}

func (f *function) statements(body syntax.Block) {
	for _, s := range body {
		f.line = s.Line
		f.noteTargets(s)
		base := f.free
		switch s.Kind {
		case syntax.Local:
			f.pushExactly(s.Values, len(s.Names))
			f.declare(base, s.Names...)
		case syntax.LocalFunction:
			f.declare(f.reserve(1), s.Names[0])
			f.closure(s.Values[0].Function, base)
		default:
			f.statement(s)
			f.free = base
		}
		f.noteDefinitions(s)
	}
}

func (f *function) statement(s *syntax.Stmt) {
	switch s.Kind {
	case syntax.Assign:
		if len(s.Targets) == 1 && len(s.Values) == 1 {
			f.assignOne(s.Targets[0], s.Values[0])
		} else {
			f.assignMany(s.Targets, s.Values)
		}
	case syntax.CallStmt:
		f.pushResults(s.Values[0], 0)
	case syntax.Do:
		f.block(s.Body)
	case syntax.If:
		f.ifStatement(s)
	case syntax.Return:
		f.returnStatement(s.Values)
	case syntax.Break:
		f.breakStatement()
	default:
		f.loopStatement(s)
	}
}

func (f *function) assignOne(target, value *syntax.Expr) {
	if target.Kind == syntax.Index {
		table, key := f.register(target.Left), f.key(target.Right)
		f.noteKey(target, value, key)
		source := f.operand(value)
		f.setField(target, table, key, source)
		f.noteReader(source)
	} else if v := f.resolve(target.Text); v.Kind == "local" {
		f.evaluate(value, v.Slot)
	} else {
		source := f.register(value)
		f.line = target.Line
		assigned := f.Assigned[v.Name]
		f.store(v, source)
		if value.Kind == syntax.Call && value.Left.Kind == syntax.Name && value.Left.Text == v.Name {
			f.Assigned[v.Name] = assigned // "mutex = mutex()" needs what the name held before
		}
	}
}

// assignMany copies every table, key and value before it changes anything.
func (f *function) assignMany(targets, values []*syntax.Expr) {
	tables := make([]int, len(targets))
	for i, target := range targets {
		if target.Kind == syntax.Index {
			tables[i] = f.push(target.Left)
			f.push(target.Right)
		}
	}
	first := f.free
	f.pushExactly(values, len(targets))
	for i := len(targets) - 1; i >= 0; i-- {
		if target := targets[i]; target.Kind == syntax.Index {
			f.setField(target, tables[i], tables[i]+1, first+i)
		} else {
			f.store(f.resolve(target.Text), first+i)
		}
	}
}

func (f *function) setField(target *syntax.Expr, table, key, value int) {
	f.line = target.Line
	f.emit(storeOpcode(target.Right), table, key, value)
	f.note(target.Left)
}

func storeOpcode(key *syntax.Expr) int {
	if isTableField(key) {
		return lua.OP_SETTABLEKS
	}
	return lua.OP_SETTABLE
}

func (f *function) ifStatement(s *syntax.Stmt) {
	var done []int
	for i, condition := range s.Values {
		otherwise := f.jumpIf(false, condition)
		f.block(s.Branches[i])
		if i < len(s.Values)-1 || len(s.Body) > 0 {
			done = append(done, f.jump())
		}
		f.land(otherwise...)
	}
	f.block(s.Body)
	f.land(done...)
}

func (f *function) returnStatement(values []*syntax.Expr) {
	first := f.free
	switch {
	case len(values) == 1 && values[0].IsCall():
		f.call(lua.OP_TAILCALL, values[0], all)
		f.emit(lua.OP_RETURN, first, 0, 0)
	case len(values) == 1 && !values[0].IsMultiple():
		f.emit(lua.OP_RETURN, f.register(values[0]), 2, 0)
	default:
		f.emit(lua.OP_RETURN, first, f.pushAll(values, 0)+1, 0)
	}
}
