// Package sandbox is a Lua 5.1 state that is correct and cannot harm the program.
//
// It keeps gopher-lua's values and VM, and brings its own compiler, libraries and
// guards. Go code that uses a State follows three rules:
//
//   - Enter Lua through Call, never through L.PCall or L.Resume.
//   - In a Go function, use the *lua.LState that it was given for arguments,
//     results and errors. State.L is only for making values and setting globals.
//   - Fill tables in a fixed order, not from a Go map: pairs follows that order.
package sandbox

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/syntax"
	"rubble/scripting/sandbox/internal/vm"
)

const maxSource = 2 << 20 // bytes; the syntax tree takes up to 150 times as much

type Options struct {
	Limits Limits
	Print  func(line string) // gets what print writes, without a final newline
	Random *Random           // the stream behind math.random
}

// State is one Lua state. Only Interrupt is safe to call concurrently.
type State struct {
	L *lua.LState

	runner    *runner
	sources   sources
	readers   readers
	kept      []func() []lua.LValue
	random    generator
	operators Operators
	offered   map[string]lua.LValue
	closed    bool
}

// New returns a state with the base, math, string, table and coroutine libraries.
func New(o Options) *State {
	s := &State{random: generator{stream: cmp.Or(o.Random, NewRandom(1))}}
	s.runner = newRunner(&s.sources)
	s.L = s.runner.threads.Main
	s.runner.guard.init(o.Limits.OrDefault(), func(limit int64, compact bool) int64 {
		return vm.Measure(s.L, &s.runner.stack, s.kept, limit, compact)
	})
	openCoroutine(s.L)
	openBase(s.L, o.Print)
	openMath(s.L, &s.random)
	openString(s.L)
	openTable(s.L)
	s.operators = newOperators(s.L)
	return s
}

// Close releases the state. Its tables can still be read, but no function can run.
func (s *State) Close() {
	s.closed = true
	s.runner.guard.timer.Stop()
	s.runner.guard.memory.resize(0)
}

// Compile turns decoded source into a function of this state. The error is an *Error.
func (s *State) Compile(name, source string) (*lua.LFunction, error) {
	return s.CompileApart(name, source, s.L.G.Global)
}

// CompileApart is Compile for code that has globals of its own.
func (s *State) CompileApart(name, source string, globals *lua.LTable) (*lua.LFunction, error) {
	if limit := min(s.Limits().FileSize, maxSource); len(source) > limit {
		message := fmt.Sprintf("size limit: the file has %d bytes, and Lua source may have %s", len(source), byteSize(limit))
		return nil, &Error{File: name, Line: 1, Message: message, Limit: true}
	}
	chunk, err := bytecode.Compile(name, source, s.operators)
	if wrong, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, &Error{File: name, Line: wrong.Line, Message: wrong.Message, SourceLine: lineOf(source, wrong.Line)}
	}
	s.sources.add(name, source, chunk)
	if globals == s.L.G.Global {
		s.withdraw(chunk.Assigned)
	}
	fn := s.L.NewFunctionFromProto(chunk.Main)
	fn.Env = globals
	return fn, nil
}

// Call runs fn under the limits and returns its first result. The error is an *Error.
// It may be called from a Go function that Lua called; the limits then run on.
func (s *State) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if s.closed {
		return lua.LNil, s.ErrorAt(s.sources.first, 1, "the script has been closed")
	}
	return s.runner.call(fn, args)
}

// ErrorAt returns an error that points at a line of a compiled file, for a fault
// that is found after the call that caused it has returned.
func (s *State) ErrorAt(file string, line int, message string) *Error {
	return s.sources.errorAt(file, line, message)
}

// SetRandom replaces the stream behind math.random.
func (s *State) SetRandom(r *Random) { s.random.stream = r }

// Instruction is a decoded instruction of a compiled function.
type Instruction = vm.Instruction

// Decode takes an instruction apart.
func Decode(code uint32) Instruction { return vm.Decode(code) }

// Operators are the functions that compiled code calls for "..", "%", "^", "#" and the bounds of a numeric for.
type Operators = bytecode.Operators

// Operators returns those of this state.
func (s *State) Operators() Operators { return s.operators }

// ListLength is #t.
func ListLength(t *lua.LTable) int { return vm.Length(t) }

// NewRecord returns a table with room for that many string keys.
func (s *State) NewRecord(fields int) *lua.LTable { return vm.NewRecord(s.L, fields) }
