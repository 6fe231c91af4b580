// Package bytecode compiles a syntax tree for gopher-lua's VM.
//
// gopher-lua's own compiler overwrites locals that are still needed (in multiple
// assignments, in and/or, in calls assigned to a parameter), leaves upvalues open
// on break and miscounts table items. This one keeps to a single rule instead:
// registers are a stack, and a value reaches a variable only once it is complete.
package bytecode

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/syntax"
	"rubble/scripting/sandbox/internal/vm"
)

// Operators are called in place of the instructions that the VM gets wrong.
type Operators struct {
	Concat   *lua.LFunction // a .. b .. c
	Modulo   *lua.LFunction // a % b
	Power    *lua.LFunction // a ^ b, unless b is a number for which the VM is right on every processor
	Length   *lua.LFunction // #a
	ForValue *lua.LFunction // turns a bound of a numeric for into a number
	Define   *lua.LFunction // stands in for no instruction; see noteDefinitions
}

// Variable says where an instruction's operand came from. It is zero for a computed one.
type Variable struct {
	Kind  string // global, local, upvalue, field or method
	Name  string
	Owner *Variable // the variable that holds a field or method, if there is one
	Slot  int       // a local's register or an upvalue's index
}

// Notes are what error messages, threads and metamethods need to know of one function.
type Notes struct {
	Name     string
	Operands map[int][]Variable // by instruction
	Targets  map[int]Target     // by call
	InUse    []uint8            // by instruction: how many registers hold values
	Readers  []uint8            // by instruction: how far ahead the only reader of its result is, or 0; see noteReader
}

// Chunk is a compiled file.
type Chunk struct {
	Main   *lua.FunctionProto
	Notes  map[*lua.FunctionProto]Notes
	Locals map[string]bool // every local's name

	Assigned map[string]bool // the globals that it assigns to
}

type compiler struct {
	Chunk
	file      string
	operators Operators
	depth     int
	targets   map[*syntax.Expr]Target // the calls still to be compiled whose results get a name
}

// Compile turns source into code. The error is a *syntax.Error.
func Compile(file, source string, operators Operators) (chunk *Chunk, err error) {
	tree, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	defer syntax.Catch(&err)
	c := &compiler{file: file, operators: operators}
	c.Notes, c.Locals = map[*lua.FunctionProto]Notes{}, map[string]bool{}
	c.Assigned, c.targets = map[string]bool{}, map[*syntax.Expr]Target{}
	c.Main = c.function(tree, nil).proto
	return &c.Chunk, nil
}

func (c *compiler) function(tree *syntax.Function, parent *function) *function {
	f := &function{
		compiler: c, parent: parent, line: max(tree.Line, 1), constants: map[lua.LValue]int{},
		notes: Notes{Name: tree.Name, Operands: map[int][]Variable{}, Targets: map[int]Target{}},
		proto: &lua.FunctionProto{
			SourceName: c.file, LineDefined: tree.Line, LastLineDefined: tree.LastLine,
			NumParameters: uint8(len(tree.Params)),
		},
	}
	f.declare(f.reserve(len(tree.Params)), tree.Params...)
	if tree.Vararg {
		f.proto.IsVarArg = lua.VarArgIsVarArg
		if parent != nil { // Lua 5.1 fills the table arg unless the function uses ...
			f.proto.IsVarArg |= lua.VarArgHasArg | lua.VarArgNeedsArg
			f.declare(f.reserve(1), "arg")
		}
	}
	f.statements(tree.Body)
	f.line = tree.LastLine
	f.emit(lua.OP_RETURN, 0, 1, 0)
	f.proto.NumUpvalues = uint8(len(f.upvalues))
	vm.Finish(f.proto, f.mostUsed)
	c.Notes[f.proto] = f.notes
	return f
}
