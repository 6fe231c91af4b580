package sandbox

import (
	"context"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

const maxProtectedCalls = 200 // pcalls and hooks in progress; the bound protects Go's stack

// runner runs the calls of one Lua state under a guard, and carries their errors to whoever catches them.
// It is the context of all its threads, so a Go function that Lua called can find it.
type runner struct {
	context.Context // cancelled from the start; Done decides when the VM sees that

	guard   guard
	threads *vm.Threads
	stack   vm.Stack
	watch   *watch // nil unless the state is that of a script's thread

	definitions definitions

	faults    explainer
	protected int    // calls in progress
	raising   *fault // on its way from throw to onError
	raised    *fault // on its way from onError to whoever catches it
}

// newRunner makes a Lua state with no libraries. The caller initialises its guard.
func newRunner(compiled *sources) *runner {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	r := &runner{Context: ctx}
	r.threads, r.faults = vm.NewThreads(r, r.onError), explainer{stack: &r.stack, sources: compiled}
	return r
}

func runnerOf(L *lua.LState) *runner { return L.Context().(*runner) }

// Done is called by the VM before each instruction, and by nothing else.
func (r *runner) Done() <-chan struct{} {
	if r.watch != nil {
		r.watch.look(&r.stack)
	}
	r.stack.Prepare()
	if r.guard.mustStop() {
		r.stack.Restore()
		return r.Context.Done()
	}
	return nil
}

func (r *runner) call(fn lua.LValue, args []lua.LValue) (result lua.LValue, err error) {
	nested := r.guard.running
	if !nested {
		r.guard.begin()
	} else if r.guard.setInEngine(false) {
		defer r.guard.setInEngine(true)
	}
	thread := r.threads.Take()
	thread.Push(fn)
	push(thread, args...)
	if f := r.protect(thread, 1); f != nil {
		result, err = lua.LNil, r.faults.report(f, r.describe(f.value))
	} else {
		result = thread.Get(1)
		r.threads.Release(thread)
	}
	r.guard.running = nested
	return result, err
}

// protect calls what is on the thread's stack, and leaves the results there.
func (r *runner) protect(thread *lua.LState, results int) (f *fault) {
	if r.protected >= maxProtectedCalls || !r.stack.Enter(thread) {
		return r.faults.new(r.faults.prefix(1) + vm.StackOverflow)
	}
	r.protected++
	defer func() {
		if cause := recover(); cause != nil {
			f = r.catch(cause)
		}
		r.protected--
		r.stack.Leave()
	}()
	thread.Call(thread.GetTop()-1, results)
	return r.stopFault() // something may have swallowed it, or it came with the last instruction
}

// try calls the function at index first with the values up to last. It pushes
// true and the results, or returns a fault that the script may catch.
func try(L *lua.LState, first, last int) (pushed int, f *fault) {
	r := runnerOf(L)
	thread := r.threads.Take()
	for i := first; i <= last; i++ {
		thread.Push(L.Get(i))
	}
	if f := r.protect(thread, lua.MultRet); f != nil {
		r.raiseIfStopped(L)
		return 0, f
	}
	results := thread.GetTop()
	L.Push(lua.LTrue)
	thread.XMoveTo(L, results)
	r.threads.Release(thread)
	return results + 1, nil
}

// resume runs co, which is on L's stack below its arguments. It pushes true and the results, or returns a fault.
func (r *runner) resume(L, co *lua.LState) (int, *fault) {
	if !r.stack.Enter(co) {
		return 0, r.faults.new(vm.StackOverflow)
	}
	defer r.stack.Leave()
	r.raised = nil
	if results, ok := vm.Resume(L, co); ok {
		return results, nil
	}
	if r.raised != nil {
		return 0, r.catch(&lua.ApiError{})
	}
	return 0, r.catch(L.Get(-1).String()) // the text of a Go panic
}
