package bytecode

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
)

const (
	maxRegisters = 250
	maxUpvalues  = 255
)

// function is a function being compiled.
type function struct {
	*compiler
	parent    *function
	proto     *lua.FunctionProto
	notes     Notes
	constants map[lua.LValue]int
	locals    []local    // those in scope, oldest first
	upvalues  []Variable // as the parent knows them
	loop      *loop
	free      int // the first register not in use
	mostUsed  int
	line      int // of the instructions being emitted
}

type local struct {
	name     string
	register int
	captured bool
}

// scope is the state to return to when a block ends.
type scope struct{ locals, free int }

// reserve takes the next count registers and returns the first.
func (f *function) reserve(count int) int {
	f.free += count
	if f.free > maxRegisters {
		syntax.Fail(f.line, "this function needs more than %d local variables and values at once", maxRegisters)
	}
	f.mostUsed = max(f.mostUsed, f.free)
	return f.free - count
}

func (f *function) declare(first int, names ...string) {
	for i, name := range names {
		f.locals = append(f.locals, local{name: name, register: first + i})
		f.Locals[name] = true
	}
}

func (f *function) enter() scope { return scope{len(f.locals), f.free} }

func (f *function) leave(s scope) {
	f.closeUpvalues(s)
	f.locals, f.free = f.locals[:s.locals], s.free
}

// closeUpvalues gives closures their own copy of the locals declared since s.
func (f *function) closeUpvalues(s scope) {
	if slices.ContainsFunc(f.locals[s.locals:], func(l local) bool { return l.captured }) {
		f.emit(lua.OP_CLOSE, s.free, 0, 0)
	}
}

func (f *function) resolve(name string) Variable { return f.find(name, false) }

func (f *function) find(name string, capture bool) Variable {
	for i := len(f.locals) - 1; i >= 0; i-- {
		if l := &f.locals[i]; l.name == name {
			l.captured = l.captured || capture
			return Variable{Kind: "local", Name: name, Slot: l.register}
		}
	}
	index := slices.Index(f.proto.DbgUpvalues, name)
	if index < 0 {
		outer := Variable{Kind: "global", Name: name}
		if f.parent != nil {
			outer = f.parent.find(name, true)
		}
		if outer.Kind == "global" {
			return outer
		}
		index = len(f.upvalues)
		if index == maxUpvalues {
			syntax.Fail(f.line, "this function uses more than %d outer variables", maxUpvalues)
		}
		f.upvalues = append(f.upvalues, outer)
		f.proto.DbgUpvalues = append(f.proto.DbgUpvalues, name)
	}
	return Variable{Kind: "upvalue", Name: name, Slot: index}
}

func (f *function) closure(tree *syntax.Function, target int) {
	child := f.function(tree, f)
	f.emitWide(lua.OP_CLOSURE, target, len(f.proto.FunctionPrototypes))
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, child.proto)
	for _, outer := range child.upvalues {
		f.load(outer, 0) // the VM reads these as the list of what to capture
	}
}

func (f *function) load(v Variable, target int) {
	switch v.Kind {
	case "local":
		f.emit(lua.OP_MOVE, target, v.Slot, 0)
	case "upvalue":
		f.emit(lua.OP_GETUPVAL, target, v.Slot, 0)
	default:
		f.emitWide(lua.OP_GETGLOBAL, target, f.constant(lua.LString(v.Name)))
	}
}

func (f *function) store(v Variable, source int) {
	switch v.Kind {
	case "local":
		f.emit(lua.OP_MOVE, v.Slot, source, 0)
	case "upvalue":
		f.emit(lua.OP_SETUPVAL, source, v.Slot, 0)
	default:
		f.Assigned[v.Name] = true
		f.emitWide(lua.OP_SETGLOBAL, source, f.constant(lua.LString(v.Name)))
	}
}
