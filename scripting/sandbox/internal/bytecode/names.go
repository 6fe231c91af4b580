package bytecode

import (
	"fmt"

	"rubble/scripting/sandbox/internal/syntax"
)

// Target is the variable that gets a call's result.
type Target struct {
	Name    string
	IsItem  bool // it is Name[key]
	Operand int  // that holds the key during the call
}

// noteTargets finds the calls whose results a statement gives a name, and the globals that it sets through _G.
func (f *function) noteTargets(s *syntax.Stmt) {
	for i, value := range s.Values {
		if s.Kind == syntax.Local && i < len(s.Names) {
			f.name(value, s.Names[i])
		} else if i < len(s.Targets) {
			f.name(value, nameOf(s.Targets[i]))
		}
	}
	for _, e := range s.Targets {
		if e.Kind == syntax.Index && e.Left.Kind == syntax.Name && e.Left.Text == "_G" && e.Right.Kind == syntax.String {
			f.Assigned[e.Right.Text] = true
		}
	}
}

func nameOf(target *syntax.Expr) string {
	for target.Kind == syntax.Index {
		if target.Right.Kind == syntax.String {
			return target.Right.Text
		}
		target = target.Left
	}
	return target.Text
}

func (f *function) name(value *syntax.Expr, name string) {
	if value.Kind == syntax.Call {
		f.targets[value] = Target{Name: name}
	}
	if value.Kind != syntax.Table {
		return
	}
	items := 0
	for _, item := range value.List {
		items += bit(item.Kind != syntax.Pair)
		if item.Kind == syntax.Call {
			f.name(item, fmt.Sprintf("%s[%d]", name, items))
		} else if item.Kind == syntax.Pair && item.Left.Kind == syntax.String {
			f.name(item.Right, item.Left.Text)
		}
	}
}

// noteKey says where the key is, in an assignment such as "forks[i] = mutex()".
func (f *function) noteKey(target, value *syntax.Expr, operand int) {
	if known, isCall := f.targets[value]; isCall && target.Right.Kind != syntax.String {
		f.targets[value] = Target{known.Name, true, operand}
	}
}

func (f *function) noteTarget(at int, call *syntax.Expr) {
	if target := f.targets[call]; target.Name != "" {
		f.notes.Targets[at] = target
		delete(f.targets, call)
	}
}
