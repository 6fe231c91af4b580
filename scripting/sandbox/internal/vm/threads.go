package vm

import (
	"context"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const maxCalls = 16_000 // Lua calls in progress; the bound protects Go's stack

var callOptions = lua.Options{
	SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: maxCalls,
	RegistrySize: 256, RegistryGrowStep: 1 << 13, RegistryMaxSize: 1 << 18,
}

// Threads makes the threads of one Lua state. An error closes all upvalues of its thread, so every protected call
// needs a thread of its own, which is not used again after an error.
type Threads struct {
	Main *lua.LState // for making values and setting globals

	context       context.Context
	onError       func(*lua.LState)
	factory       *lua.LState // has no context: NewThread would start a goroutine to watch one
	coroutineBase *lua.LFunction
	idle          []*lua.LState
}

// NewThreads makes a Lua state with no libraries. Its threads call ctx.Done before each instruction. At an error they
// call onError while the stack is still whole, and then panic with a *lua.ApiError that holds its result.
func NewThreads(ctx context.Context, onError func(L *lua.LState, value lua.LValue) lua.LValue) *Threads {
	t := &Threads{Main: lua.NewState(callOptions), context: ctx, onError: func(L *lua.LState) {
		value := L.Get(-1)
		L.SetTop(-2)
		panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: onError(L, value)})
	}}
	t.Main.G.MainThread, t.Main.G.CurrentThread = t.Main, t.Main
	t.factory, _ = t.Main.NewThread()
	t.coroutineBase = t.newCoroutineBase()
	t.setHooks(t.Main)
	return t
}

func (t *Threads) setHooks(thread *lua.LState) {
	thread.SetContext(t.context)
	thread.Panic = t.onError
}

// Take returns an empty thread.
func (t *Threads) Take() *lua.LState {
	if last := len(t.idle) - 1; last >= 0 {
		thread := t.idle[last]
		t.idle[last], t.idle = nil, t.idle[:last]
		return thread
	}
	t.factory.Options = callOptions
	thread, _ := t.factory.NewThread()
	t.setHooks(thread)
	return thread
}

// Release takes back a thread that had no error.
func (t *Threads) Release(thread *lua.LState) {
	thread.SetTop(0)
	if len(registers(thread)) <= 2*callOptions.RegistryGrowStep { // a larger one would hoard memory
		t.idle = append(t.idle, thread)
	}
}

// Stack has the calls in progress, across the threads of pcalls and coroutines. The zero value is empty.
type Stack struct {
	threads []runningThread // outermost first
	running *lua.LState     // the last of them
	detour
}

type runningThread struct {
	*lua.LState
	callsBelow int
}

// Enter makes thread the running one, unless that would nest too deeply for Go's stack.
func (s *Stack) Enter(thread *lua.LState) bool {
	calls := 0
	if len(s.threads) > 0 {
		outer := s.threads[len(s.threads)-1]
		calls = outer.callsBelow
		if frame := TopFrame(outer.LState); frame != nil {
			calls += frame.Idx
		}
	}
	if calls > maxCalls {
		return false
	}
	s.threads, s.running = append(s.threads, runningThread{thread, calls}), thread
	return true
}

// Leave undoes the latest Enter.
func (s *Stack) Leave() {
	last := len(s.threads) - 1
	s.threads[last], s.threads, s.running = runningThread{}, s.threads[:last], nil
	if last > 0 {
		s.running = s.threads[last-1].LState
	}
}

// Frames yields the calls, innermost first.
func (s *Stack) Frames(yield func(*Frame) bool) {
	for _, thread := range slices.Backward(s.threads) {
		for frame := TopFrame(thread.LState); frame != nil; frame = frame.Parent {
			if !yield(frame) {
				return
			}
		}
	}
}

// Place returns the line that a call has reached. The file is "" unless the function is a script's.
func (f *Frame) Place() (file string, line int) {
	if f.Fn.IsG {
		return "", 0
	}
	return f.Fn.Proto.SourceName, f.Fn.Proto.DbgSourcePositions[max(f.Pc-1, 0)]
}

// Instruction returns what a Lua function that has begun is doing.
func (f *Frame) Instruction() Instruction { return Decode(f.Fn.Proto.Code[f.Pc-1]) }

// Registers returns those of a call on that thread.
func (f *Frame) Registers(thread *lua.LState) []lua.LValue { return registers(thread)[f.LocalBase:] }
