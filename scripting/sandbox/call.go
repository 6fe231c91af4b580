package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/peek"
)

var callOptions = lua.Options{
	SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: maxCalls,
	RegistrySize: 256, RegistryGrowStep: 1 << 13, RegistryMaxSize: 1 << 18,
}

// threads gives every protected call a thread of its own. An error makes the VM
// close all upvalues of its thread, so a thread is not used again after one.
type threads struct {
	mother  *lua.LState // makes threads; it has no context, from which each would start a goroutine
	idle    []*lua.LState
	running []runningThread // outermost first, coroutines included
}

type runningThread struct {
	*lua.LState
	callsBelow int
}

// Call runs fn under the limits and returns its first result. The error is an *Error.
// It may be called from a Go function that Lua called; the limits then run on.
func (s *State) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if s.guard.closed {
		return lua.LNil, s.ErrorAt(s.firstFile, 1, "the script has been closed")
	}
	if len(s.threads.running) == 0 {
		s.guard.beginCall()
	} else if s.guard.inEngine {
		s.guard.setInEngine(false)
		defer s.guard.setInEngine(true)
	}
	thread := s.takeThread()
	thread.Push(fn)
	for _, arg := range args {
		thread.Push(arg)
	}
	if f := s.protect(thread, 1); f != nil {
		return lua.LNil, s.report(f)
	}
	result := thread.Get(1)
	s.releaseThread(thread)
	return result, nil
}

func (s *State) supervise(thread *lua.LState) {
	thread.SetContext(&s.guard)
	thread.Panic = s.onError
}

func (s *State) takeThread() *lua.LState {
	t := &s.threads
	if last := len(t.idle) - 1; last >= 0 {
		thread := t.idle[last]
		t.idle[last], t.idle = nil, t.idle[:last]
		return thread
	}
	t.mother.Options = callOptions
	thread, _ := t.mother.NewThread()
	s.supervise(thread)
	return thread
}

func (s *State) releaseThread(thread *lua.LState) {
	thread.SetTop(0)
	if len(peek.Registers(thread)) <= 2*callOptions.RegistryGrowStep { // else it would hoard memory
		s.threads.idle = append(s.threads.idle, thread)
	}
}

// enter makes thread the running one, unless that would nest too deeply for Go's stack.
func (t *threads) enter(thread *lua.LState) bool {
	calls := 0
	if len(t.running) > 0 {
		outer := t.running[len(t.running)-1]
		calls = outer.callsBelow
		if frame := peek.TopFrame(outer.LState); frame != nil {
			calls += frame.Idx
		}
	}
	if calls > maxCalls {
		return false
	}
	t.running = append(t.running, runningThread{thread, calls})
	return true
}

func (t *threads) leave() {
	last := len(t.running) - 1
	t.running[last], t.running = runningThread{}, t.running[:last]
}

// protect calls what is on the thread's stack, and leaves the results there.
func (s *State) protect(thread *lua.LState, results int) (f *fault) {
	if len(s.threads.running)-len(s.coroutines.active) >= maxProtectedCalls || !s.threads.enter(thread) {
		return s.newFault(s.where(1) + stackOverflow)
	}
	defer func() {
		if cause := recover(); cause != nil {
			f = s.catch(cause)
		}
		s.threads.leave()
	}()
	thread.Call(thread.GetTop()-1, results)
	if s.guard.stop != nil { // something swallowed it, or it came with the last instruction
		return s.stopFault()
	}
	return nil
}

func (s *State) pcall(L *lua.LState) int {
	s.checkAny(L, 1)
	results, f := s.try(L, 1, L.GetTop())
	if f != nil {
		return push(L, lua.LFalse, f.value)
	}
	return results
}

func (s *State) xpcall(L *lua.LState) int {
	s.checkAny(L, 2)
	L.SetTop(2)
	results, f := s.try(L, 1, 1)
	if f == nil {
		return results
	}
	L.Push(f.value)
	if results, f = s.try(L, 2, 3); f != nil {
		return push(L, lua.LFalse, lua.LString("error in error handling"))
	}
	return push(L, lua.LFalse, L.Get(L.GetTop()-results+2))
}

// try calls the function at index first with the values up to last. It pushes
// true and the results, or returns a fault that the script may catch.
func (s *State) try(L *lua.LState, first, last int) (pushed int, f *fault) {
	thread := s.takeThread()
	for i := first; i <= last; i++ {
		thread.Push(L.Get(i))
	}
	if f := s.protect(thread, lua.MultRet); f != nil {
		s.raiseIfStopped(L)
		return 0, f
	}
	results := thread.GetTop()
	L.Push(lua.LTrue)
	thread.XMoveTo(L, results)
	s.releaseThread(thread)
	return results + 1, nil
}
