package sandbox

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/peek"
)

const stackOverflow = "stack overflow"

// fault is an error on its way up through Lua.
type fault struct {
	value              lua.LValue    // what pcall returns
	advice             func() string // added only if nothing catches it
	trace              []site
	limit, interrupted bool
}

func (s *State) newFault(message string) *fault {
	return &fault{value: lua.LString(message), trace: s.trace()}
}

// fail raises an error at the script line that called the running Go function.
func (s *State) fail(L *lua.LState, format string, args ...any) {
	s.throw(L, s.newFault(s.where(1)+fmt.Sprintf(format, args...)))
}

func (s *State) throw(L *lua.LState, f *fault) {
	s.raising = f
	L.Error(lua.LFalse, 0) // closes the thread's upvalues, then calls onError
}

// Raise fails the running Go function with err. An *Error, as from a nested Call
// or Compile, keeps its own file and line; any other gets those of the caller.
func (s *State) Raise(L *lua.LState, err error) {
	e, ok := errors.AsType[*Error](err)
	switch {
	case !ok:
		s.fail(L, "%v", err)
	case e.fault != nil:
		s.throw(L, e.fault)
	default:
		f := s.newFault(e.Error())
		f.limit = e.Limit
		f.trace = append([]site{{file: e.File, line: e.Line, text: e.SourceLine}}, f.trace...)
		s.throw(L, f)
	}
}

// onError is called by the VM for every error, while the stack is still whole.
func (s *State) onError(L *lua.LState) {
	value := L.Get(-1)
	L.SetTop(-2)
	f := s.raising
	switch frame := peek.TopFrame(L); {
	case s.guard.stop != nil:
		f = s.stopFault()
	case f != nil:
	case frame != nil && !frame.Fn.IsG:
		f = s.explain(L, frame, value.String())
	default:
		if text, ok := value.(lua.LString); ok {
			value = lua.LString(strings.Replace(strings.TrimPrefix(string(text), " "), "registry overflow", stackOverflow, 1))
		}
		f = &fault{value: value, trace: s.trace()}
	}
	s.raising, s.raised = nil, f
	panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: f.value})
}

// catch turns whatever ended the running thread into a fault.
func (s *State) catch(cause any) *fault {
	raised := s.raised
	s.raised = nil
	if s.guard.stop != nil {
		return s.stopFault()
	}
	switch cause := cause.(type) {
	case *lua.ApiError:
		if raised != nil {
			return raised
		}
		return &fault{value: cause.Object, trace: s.trace()}
	case string:
		if cause == "lua callstack overflow" {
			f := s.newFault(s.where(0) + stackOverflow)
			f.advice = func() string { return "does a function call itself without end?" }
			return f
		}
	}
	return s.newFault(fmt.Sprint("internal error: ", cause))
}

// report makes the Error for a fault that nothing caught.
func (s *State) report(f *fault) *Error {
	place := site{file: s.firstFile, line: 1}
	if len(f.trace) > 0 {
		place = f.trace[0]
	}
	message := s.describe(f.value)
	if named, rest, ok := s.cutPlace(message, place.file); ok {
		place.file, place.line, message = named.file, named.line, rest
	}
	const longestMessage = 4000
	message = shorten(message, longestMessage)
	if f.advice != nil {
		if advice := f.advice(); advice != "" {
			message += "; " + advice
		}
	}
	e := s.ErrorAt(place.file, place.line, message)
	if place.text != "" {
		e.SourceLine = place.text
	}
	e.Traceback, e.Limit, e.Interrupted, e.fault = formatTrace(f.trace), f.limit, f.interrupted, f
	return e
}

// describe returns the text of an error value.
func (s *State) describe(value lua.LValue) string {
	if text, ok := asString(value); ok {
		return text
	}
	if method := metamethod(s.L, value, "__tostring"); method != lua.LNil {
		thread := s.takeThread()
		push(thread, method, value)
		if s.protect(thread, 1) == nil && thread.Get(1).Type() == lua.LTString {
			return thread.Get(1).String()
		}
	}
	return fmt.Sprintf("error raised with a %v value in place of a message", value.Type())
}

// cutPlace splits "file:line: rest" if file is one of the script's. It takes the last
// of several: an error that was caught and raised again is shown where it began.
func (s *State) cutPlace(message, likelyFile string) (place site, rest string, ok bool) {
	for {
		head, tail, found := strings.Cut(message, ": ")
		colon := strings.LastIndexByte(head, ':')
		if !found || colon < 0 {
			return place, message, ok
		}
		file := head[:colon]
		line, err := strconv.Atoi(head[colon+1:])
		if err != nil || file != likelyFile && s.files[file] == nil {
			return place, message, ok
		}
		place, message, ok = site{file: file, line: line}, tail, true
	}
}
