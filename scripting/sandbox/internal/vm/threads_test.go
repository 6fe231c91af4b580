package vm

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// rig is a state that runs what gopher-lua's own compiler makes, and notes what its hooks see.
type rig struct {
	context.Context
	*Threads
	t            *testing.T
	instructions int
	errorAt      string // "file:line: "
}

func newRig(t *testing.T) *rig {
	r := &rig{Context: context.Background(), t: t}
	r.Threads = NewThreads(r, func(L *lua.LState, value lua.LValue) lua.LValue {
		file, line := TopFrame(L).Place()
		r.errorAt = fmt.Sprintf("%s:%d: ", file, line)
		return value
	})
	r.define("setmetatable", func(L *lua.LState) int { L.SetMetatable(L.Get(1), L.Get(2)); return 0 })
	r.define("yield", func(*lua.LState) int { return -1 })
	return r
}

func (r *rig) Done() <-chan struct{} {
	r.instructions++
	return nil
}

func (r *rig) define(name string, run lua.LGFunction) {
	r.Main.SetGlobal(name, r.Main.NewFunction(run))
}

func (r *rig) compile(source string) *lua.LFunction {
	r.t.Helper()
	fn, err := r.Main.LoadString(source)
	if err != nil {
		r.t.Fatal(err)
	}
	return fn
}

// call returns fn's first result, or what the VM panicked with.
func (r *rig) call(fn *lua.LFunction) (result lua.LValue, cause any) {
	defer func() { cause = recover() }()
	thread := r.Take()
	thread.Push(fn)
	thread.Call(0, 1)
	return thread.Get(1), nil
}

func (r *rig) run(source string) lua.LValue {
	r.t.Helper()
	result, cause := r.call(r.compile(source))
	if cause != nil {
		r.t.Fatal(cause)
	}
	return result
}

// resume returns what Resume pushed, as text.
func (r *rig) resume(co *lua.LState, args ...lua.LValue) (pushed string) {
	r.define("resume", func(L *lua.LState) int {
		for _, v := range append([]lua.LValue{co}, args...) {
			L.Push(v)
		}
		results, ok := Resume(L, co)
		if !ok {
			results = 1
		}
		for i := -results - 1; i < 0; i++ {
			pushed += L.Get(i).String() + ";"
		}
		return 0
	})
	r.run("resume()")
	return pushed
}

func TestFrameMirrorsTheCallFrame(t *testing.T) {
	for mirror := range reflect.TypeFor[Frame]().Fields() {
		actual, ok := threadFrame.Type.Elem().FieldByName(mirror.Name)
		if !ok || actual.Offset != mirror.Offset || actual.Type.Kind() != mirror.Type.Kind() {
			t.Errorf("gopher-lua's call frame has changed at %s", mirror.Name)
		}
	}
}

func TestFramesShowTheCallsInProgress(t *testing.T) {
	r := newRig(t)
	var got []string
	r.define("look", func(L *lua.LState) int {
		var stack Stack
		stack.Enter(L)
		for frame := range stack.Frames {
			_, line := frame.Place()
			got = append(got, fmt.Sprint("call ", frame.Idx, " at ", line, " after ", frame.TailCall))
		}
		caller := TopFrame(L).Parent
		got = append(got, fmt.Sprint(caller.Instruction().Op == lua.OP_CALL, caller.Registers(L)[:2]))
		return 0
	})
	r.run("local function inner(a, b)\nlook() end\nlocal function outer() return inner(7, 8) end\nouter()")
	if want := []string{"call 2 at 0 after 0", "call 1 at 2 after 1", "call 0 at 4 after 0", "true [7 8]"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTheContextIsAskedBeforeEachInstruction(t *testing.T) {
	r := newRig(t)
	r.run("for _ = 1, 1000 do end")
	if r.instructions < 1000 || r.instructions > 1010 {
		t.Errorf("asked %d times", r.instructions)
	}
}

func TestAThreadsContextIsWrappedInThoseItMakes(t *testing.T) {
	r := newRig(t)
	child, cancel := r.Main.NewThread()
	defer cancel()
	if child.Context() == context.Context(r) {
		t.Error("it is handed on as it is, so the factory is not needed")
	}
	if r.Take().Context() != context.Context(r) {
		t.Error("the factory's thread has another context")
	}
}

func TestAnErrorReachesTheHookWithItsStackAndValue(t *testing.T) {
	r := newRig(t)
	r.define("throw", func(L *lua.LState) int { L.Error(lua.LTrue, 0); return 0 })
	_, cause := r.call(r.compile("throw()"))
	if e, ok := cause.(*lua.ApiError); !ok || e.Object != lua.LTrue {
		t.Errorf("got %#v", cause)
	}
	_, cause = r.call(r.compile("\nlocal function f()\nlocal x = f.x end\nf()"))
	if cause == nil || r.errorAt != "<string>:3: " {
		t.Errorf("got %v at %q", cause, r.errorAt)
	}
}

func TestAnErrorClosesAllUpvaluesOfItsThread(t *testing.T) {
	r := newRig(t)
	lua.OpenBase(r.Main)
	const source = "local n = 1 local function get() return n end pcall(error) n = 2 return get()"
	if got := r.run(source); got != lua.LNumber(1) {
		t.Errorf("got %v, as Lua would: protected calls could share a thread", got)
	}
}

func TestCoroutinesPassValuesAsLuaDoes(t *testing.T) {
	r, one, two := newRig(t), lua.LNumber(1), lua.LNumber(2)
	co := r.NewCoroutine(r.compile("local a, b = 'a', 'b' do local c, d = 3, 4 end local c, d = yield(...) return yield(c, d)"))
	got := r.resume(co, one, two) + r.resume(co, one) + r.resume(co, two, two)
	if got != "true;1;2;true;1;nil;true;2;2;" || !co.Dead {
		t.Errorf("got %s (dead: %v)", got, co.Dead)
	}
	co = r.NewCoroutine(r.Main.GetGlobal("yield").(*lua.LFunction))
	if got := r.resume(co, one) + r.resume(co, two); got != "true;1;true;2;" {
		t.Errorf("with a Go function as its body, got %s", got)
	}
}

func TestCoroutinesKeepTheHooks(t *testing.T) {
	r := newRig(t)
	r.resume(r.NewCoroutine(r.compile("for _ = 1, 1000 do end\nlocal x = none.x")))
	if r.instructions < 1000 || r.errorAt != "<string>:2: " {
		t.Errorf("%d instructions, and an error at %q", r.instructions, r.errorAt)
	}
}

func TestAGoPanicInACoroutineComesBackAsText(t *testing.T) {
	r := newRig(t)
	r.define("crash", func(*lua.LState) int { panic("crashed") })
	if got := r.resume(r.NewCoroutine(r.compile("local a, b, c = 1, 2, 3 function get() return c end crash()"))); got != "false;crashed;" {
		t.Errorf("got %s", got)
	}
	if r.run("return get()") == nil {
		t.Error("an upvalue holds Go's nil")
	}
}

func TestCanYield(t *testing.T) {
	r := newRig(t)
	var got []bool
	r.define("ask", func(L *lua.LState) int { got = append(got, CanYield(L)); return 0 })
	r.define("back", func(L *lua.LState) int { L.Call(0, 0); return 0 })
	r.run("ask()")
	r.resume(r.NewCoroutine(r.compile("ask() back(ask) for _ in ask do end local t = {} setmetatable(t, { __index = ask }) t = t.x")))
	if !slices.Equal(got, []bool{false, true, false, false, false}) {
		t.Errorf("outside, in a plain call, a callback, an iterator and a metamethod: got %v", got)
	}
}

// coroutine.status relies on this.
func TestACoroutineHasAParentOnlyWhileItIsResumed(t *testing.T) {
	r := newRig(t)
	var during *lua.LState
	r.define("look", func(L *lua.LState) int { during = L.Parent; return 0 })
	co := r.NewCoroutine(r.compile("look() yield()"))
	before := co.Parent
	r.resume(co)
	if before != nil || during == nil || co.Parent != nil || co.Dead {
		t.Errorf("its parent was %v, then %v, then %v (dead: %v)", before, during, co.Parent, co.Dead)
	}
}
