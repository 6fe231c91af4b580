package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
)

// Instruction is a decoded instruction of a compiled function.
type Instruction = bytecode.Instruction

// Decode takes an instruction apart.
func Decode(code uint32) Instruction { return bytecode.Decode(code) }

// Operators are the functions that compiled code calls for "..", "%", "#" and the bounds of a numeric for.
type Operators = bytecode.Operators

// Operators returns those of this state.
func (s *State) Operators() Operators { return s.operators }

// ListLength is #t.
func ListLength(t *lua.LTable) int { return length(t) }

// Supervise runs Go code on a script's behalf, under the limits of one call. Work asks stopped every few
// microseconds and, once that is true, returns the line that it had reached. The error is an *Error.
func (s *State) Supervise(work func(stopped func() bool) (file string, line int)) error {
	var file string
	var line int
	_, err := s.Call(s.L.NewFunction(func(*lua.LState) int {
		file, line = work(func() bool { return s.guard.due.Load() && !s.guard.check() })
		return 0
	}))
	if reason := s.guard.stop; err != nil && reason != nil {
		placed := s.ErrorAt(file, line, reason.value.String())
		placed.Limit, placed.Interrupted = reason.limit, reason.interrupted
		return placed
	}
	return err
}
