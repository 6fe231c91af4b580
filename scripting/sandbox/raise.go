package sandbox

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/vm"
)

// faultsOf returns the means to make a fault at the running call.
func faultsOf(L *lua.LState) explainer { return runnerOf(L).faults }

func throw(L *lua.LState, f *fault) {
	runnerOf(L).raising = f
	L.Error(lua.LFalse, 0) // closes the thread's upvalues, then calls onError
}

// fail raises an error at the script line that called the running Go function.
func fail(L *lua.LState, format string, args ...any) {
	throw(L, faultsOf(L).new(faultsOf(L).prefix(1)+fmt.Sprintf(format, args...)))
}

// Raise fails the running Go function with err. An *Error, as from a nested Call
// or Compile, keeps its own file and line; any other gets those of the caller.
func Raise(L *lua.LState, err error) {
	if e, ok := errors.AsType[*Error](err); ok {
		throw(L, faultsOf(L).rethrown(e))
	}
	fail(L, "%v", err)
}

// Poll ends the running call if it has passed a limit. A Go function whose work a
// script can make long calls it every few microseconds.
func Poll(L *lua.LState) {
	if r := runnerOf(L); r.guard.mustStop() {
		r.raiseIfStopped(L)
	}
}

// RaiseLimit ends the running call with an error that pcall cannot catch.
func RaiseLimit(L *lua.LState, format string, args ...any) {
	runnerOf(L).guard.abort(&fault{value: lua.LString(fmt.Sprintf(format, args...)), limit: true})
	runnerOf(L).raiseIfStopped(L)
}

func (r *runner) raiseIfStopped(L *lua.LState) {
	if f := r.stopFault(); f != nil {
		throw(L, f)
	}
}

// stopFault returns the guard's reason to stop, placed where it was first raised, or nil.
func (r *runner) stopFault() *fault {
	if f := r.guard.stop; f != nil && f.trace == nil {
		f.trace = r.faults.trace()
	}
	return r.guard.stop
}

// onError is called for every error, while the stack is still whole.
func (r *runner) onError(L *lua.LState, value lua.LValue) lua.LValue {
	f := cmp.Or(r.stopFault(), r.raising)
	switch frame := vm.TopFrame(L); {
	case f != nil:
	case frame != nil && !frame.Fn.IsG:
		f = r.faults.explain(L, value.String())
	case value.Type() == lua.LTString:
		f = r.faults.new(vm.Reword(value.String()))
	default:
		f = r.faults.of(value)
	}
	r.raising, r.raised = nil, f
	return f.value
}

// catch turns whatever ended the running thread into a fault.
func (r *runner) catch(cause any) *fault {
	raised := r.raised
	r.raised = nil
	switch luaError, isLua := cause.(*lua.ApiError); {
	case r.stopFault() != nil:
		return r.guard.stop
	case isLua && raised != nil:
		return raised
	case isLua:
		return r.faults.of(luaError.Object)
	case vm.IsCallOverflow(cause):
		f := r.faults.new(r.faults.prefix(0) + vm.StackOverflow)
		f.advice = func() string { return "does a function call itself without end?" }
		return f
	}
	return r.faults.new(fmt.Sprint("internal error: ", cause))
}

// describe returns the text of an error value.
func (r *runner) describe(value lua.LValue) string {
	if text, ok := number.Text(value); ok {
		return text
	}
	if method := r.threads.Main.GetMetaField(value, "__tostring"); method != lua.LNil {
		thread := r.threads.Take()
		push(thread, method, value)
		if r.protect(thread, 1) == nil && thread.Get(1).Type() == lua.LTString {
			return thread.Get(1).String()
		}
	}
	return fmt.Sprintf("error raised with a %v value in place of a message", value.Type())
}
