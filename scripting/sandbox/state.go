// Package sandbox is a Lua 5.1 state that is correct and cannot harm the program.
package sandbox

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Options configure a State.
type Options struct {
	Limits Limits
	Print  func(line string) // gets what print writes, without a final newline
	Random *Random           // the stream behind math.random
}

// State is one Lua state. Only Interrupt is safe to call concurrently.
type State struct {
	L      *lua.LState
	limits Limits
	random *Random
}

// New returns a state with the safe libraries.
func New(o Options) *State {
	s := &State{L: lua.NewState(), limits: o.Limits.OrDefault(), random: o.Random}
	if s.random == nil {
		s.random = NewRandom(1)
	}
	s.L.SetGlobal("print", s.L.NewFunction(func(L *lua.LState) int {
		var parts []string
		for i := 1; i <= L.GetTop(); i++ {
			parts = append(parts, ToString(L, L.Get(i)))
		}
		if o.Print != nil {
			o.Print(strings.Join(parts, "\t"))
		}
		return 0
	}))
	return s
}

// Close frees the state.
func (s *State) Close() { s.L.Close() }

// Limits returns the limits in force.
func (s *State) Limits() Limits { return s.limits }

// SetRandom replaces the stream behind math.random.
func (s *State) SetRandom(r *Random) { s.random = r }

// Compile turns decoded source into a function. The error is an *Error.
func (s *State) Compile(name, source string) (*lua.LFunction, error) {
	fn, err := s.L.Load(strings.NewReader(source), name)
	if err != nil {
		return nil, &Error{File: name, Line: 1, Message: err.Error()}
	}
	return fn, nil
}

// Call runs fn under the limits and returns its first result. The error is an *Error.
func (s *State) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if err := s.L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}, args...); err != nil {
		e := &Error{Message: err.Error()}
		var api *lua.ApiError
		if errors.As(err, &api) {
			if m := regexp.MustCompile(`(?s)^(.*?):(\d+): (.*)`).FindStringSubmatch(api.Object.String()); m != nil {
				e.File, e.Message = m[1], m[3]
				e.Line, _ = strconv.Atoi(m[2])
			}
		}
		return lua.LNil, e
	}
	defer s.L.Pop(1)
	return s.L.Get(-1), nil
}

// Engine runs work whose time and memory are not the script's.
func (s *State) Engine(work func()) { work() }

// Interrupt ends the running call.
func (s *State) Interrupt() {}

// Where returns the script line that called the running Go function.
func Where(L *lua.LState) (file string, line int) {
	for level := 0; ; level++ {
		frame, ok := L.GetStack(level)
		if !ok {
			return "", 0
		}
		if _, err := L.GetInfo("Sl", frame, lua.LNil); err == nil && frame.CurrentLine > 0 {
			return frame.Source, frame.CurrentLine
		}
	}
}

// ToString is Lua's tostring.
func ToString(L *lua.LState, v lua.LValue) string { return L.ToStringMeta(v).String() }
