package bytecode

import (
	"slices"

	"rubble/scripting/sandbox/internal/syntax"
)

// noteDefinitions tells the sandbox of the variables that a statement has set, if it is one that a file runs at most
// once and it may have stored a table. A reload knows a class by them.
func (f *function) noteDefinitions(s *syntax.Stmt) {
	mayBeTable := func(e *syntax.Expr) bool { return literal(e) == nil && e.Kind != syntax.Closure }
	if f.parent != nil || f.loop != nil || s.Kind != syntax.Local && s.Kind != syntax.Assign ||
		!slices.ContainsFunc(s.Values, mayBeTable) || f.free+3 > maxRegisters {
		return
	}
	names := slices.Clone(s.Names)
	for _, target := range s.Targets {
		if target.Kind == syntax.Name {
			names = append(names, target.Text)
		}
	}
	for _, name := range names {
		operands := []*syntax.Expr{{Kind: syntax.String, Line: s.Line, Text: name}}
		if f.resolve(name).Kind == "local" { // to read a global could call an __index
			operands = append(operands, &syntax.Expr{Kind: syntax.Name, Line: s.Line, Text: name})
		}
		f.callOperator(f.operators.Define, s.Line, operands...)
		f.free--
	}
}
