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
	"iter"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
)

// Options configure a State.
type Options struct {
	Limits Limits
	Print  func(line string) // gets what print writes, without a final newline
	Random *Random           // the stream behind math.random
}

// State is one Lua state. Only Interrupt is safe to call concurrently.
type State struct {
	L *lua.LState

	limits Limits
	print  func(string)
	random *Random

	operators bytecode.Operators
	files     map[string]*sourceFile
	firstFile string
	notes     map[*lua.FunctionProto]*bytecode.Notes

	guard      guard
	threads    threads
	coroutines coroutines
	serials    serials
	kept       []iter.Seq[lua.LValue]

	raising *fault // on its way from throw to onError
	raised  *fault // on its way from onError to whoever catches it
}

// New returns a state with the base, math, string, table and coroutine libraries.
func New(o Options) *State {
	s := &State{
		L:      lua.NewState(callOptions),
		limits: o.Limits.OrDefault(), print: o.Print, random: o.Random,
		files: map[string]*sourceFile{}, notes: map[*lua.FunctionProto]*bytecode.Notes{},
	}
	if s.random == nil {
		s.random = NewRandom(1)
	}
	s.L.G.MainThread, s.L.G.CurrentThread = s.L, s.L
	s.guard.start(s)
	s.threads.mother, _ = s.L.NewThread()
	s.supervise(s.L)

	s.openCoroutine()
	s.openBase()
	s.openMath()
	s.openString()
	s.openTable()
	s.openOperators()
	return s
}

// Close releases the state. Its tables can still be read, but no function can run.
func (s *State) Close() { s.guard.close() }

// Limits returns the limits in force.
func (s *State) Limits() Limits { return s.limits }

// SetRandom replaces the stream behind math.random.
func (s *State) SetRandom(r *Random) { s.random = r }

// Keep counts values that only Go holds, such as the data of bodies, as the
// script's memory. The sequence is run, during a call, each time that is measured.
func (s *State) Keep(values iter.Seq[lua.LValue]) { s.kept = append(s.kept, values) }

// stateOf returns the State that a thread belongs to.
func stateOf(thread *lua.LState) *State { return thread.Context().(*guard).state }

type builtin struct {
	name string
	run  lua.LGFunction
}

func (s *State) define(table *lua.LTable, builtins []builtin) {
	for _, b := range builtins {
		table.RawSetString(b.name, s.L.NewFunction(b.run))
	}
}

func (s *State) library(name string, builtins []builtin) *lua.LTable {
	table := s.L.CreateTable(0, len(builtins))
	s.define(table, builtins)
	s.L.G.Global.RawSetString(name, table)
	return table
}
