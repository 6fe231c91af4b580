package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/peek"
)

// A script may keep thousands of coroutines, so each starts small.
var coroutineOptions = lua.Options{
	SkipOpenLibs: true, MinimizeStackMemory: true, CallStackSize: maxCoroutineCalls,
	RegistrySize: 64, RegistryGrowStep: 512, RegistryMaxSize: 1 << 16,
}

type coroutines struct {
	create, resume lua.LGFunction // gopher-lua's, which alone can switch threads
	base           *lua.LFunction
	active         []*lua.LState // resumed and not yet back, outermost first
}

func (s *State) openCoroutine() {
	lua.OpenCoroutine(s.L)
	stock := s.L.CheckTable(-1)
	s.L.SetTop(0)
	s.coroutines.create = stock.RawGetString("create").(*lua.LFunction).GFunction
	s.coroutines.resume = stock.RawGetString("resume").(*lua.LFunction).GFunction
	s.coroutines.base = s.L.NewFunctionFromProto(bytecode.CoroutineBase(s.L.NewFunction(func(L *lua.LState) int {
		s.supervise(L) // not sooner: the first resume replaces Panic
		return 0
	})))
	s.library("coroutine", []builtin{
		{"create", func(L *lua.LState) int { return push(L, s.newCoroutine(L)) }},
		{"resume", s.resume},
		{"running", func(L *lua.LState) int { return push(L, s.coroutines.running()) }},
		{"status", func(L *lua.LState) int { return push(L, lua.LString(s.coroutines.status(s.checkCoroutine(L)))) }},
		{"wrap", s.wrap},
		{"yield", s.yield},
	})
}

func (c *coroutines) running() lua.LValue {
	if len(c.active) == 0 {
		return lua.LNil
	}
	return c.active[len(c.active)-1]
}

func (c *coroutines) status(co *lua.LState) string {
	switch {
	case co.Dead:
		return "dead"
	case c.running() == co:
		return "running"
	case co.Parent != nil:
		return "normal"
	}
	return "suspended"
}

func (s *State) checkCoroutine(L *lua.LState) *lua.LState {
	co, ok := L.Get(1).(*lua.LState)
	if !ok {
		s.badArgument(L, 1, "coroutine expected")
	}
	return co
}

func (s *State) newCoroutine(L *lua.LState) *lua.LState {
	body, mother := s.checkFunction(L, 1), s.threads.mother
	mother.Options = coroutineOptions
	mother.Push(s.coroutines.base)
	s.coroutines.create(mother)
	co := mother.ToThread(-1)
	mother.SetTop(0)
	co.SetContext(&s.guard)
	co.Push(body) // until the first resume
	return co
}

func (s *State) resume(L *lua.LState) int {
	results, f := s.switchTo(L, s.checkCoroutine(L))
	if f != nil {
		return push(L, lua.LFalse, f.value)
	}
	return results + 1
}

func (s *State) wrap(L *lua.LState) int {
	co := s.newCoroutine(L)
	return push(L, L.NewClosure(func(L *lua.LState) int {
		L.Insert(co, 1)
		results, f := s.switchTo(L, co)
		if f != nil {
			s.throw(L, f)
		}
		return results
	}, co)) // as an upvalue, it is weighed
}

// switchTo resumes co, which is on L's stack below its arguments. It leaves true
// and the results there, or returns a fault that the script may catch.
func (s *State) switchTo(L, co *lua.LState) (results int, f *fault) {
	c := &s.coroutines
	if status := c.status(co); status != "suspended" {
		return 0, s.newFault("cannot resume " + status + " coroutine")
	}
	if len(c.active) >= s.limits.Nesting {
		s.RaiseLimit(L, "nesting limit: more than %d coroutines are resuming one another", s.limits.Nesting)
	}
	if frame := peek.TopFrame(co); frame == nil {
		L.Insert(co.Get(1), 2)
	} else if wanted := s.instructionOf(co, frame).C - 1; wanted >= 0 {
		L.SetTop(1 + wanted) // the VM does not fit the values to what yield's caller takes
	}
	if !s.threads.enter(co) {
		return 0, s.newFault(stackOverflow)
	}
	results, f = s.runCoroutine(L, co)
	s.raiseIfStopped(L)
	return results, f
}

func (s *State) runCoroutine(L, co *lua.LState) (results int, f *fault) {
	c := &s.coroutines
	c.active, s.raised = append(c.active, co), nil
	defer func() {
		last := len(c.active) - 1
		c.active[last], c.active = nil, c.active[:last]
		s.threads.leave()
	}()
	pushed := c.resume(L)
	switch {
	case L.Get(-pushed) == lua.LTrue:
		return pushed - 1, nil
	case s.raised != nil:
		return 0, s.catch(&lua.ApiError{})
	}
	// A Go panic closed no upvalues, and the VM has wiped some of the slots they point at.
	registers := peek.Registers(co)
	for i, v := range registers {
		if v == nil {
			registers[i] = lua.LNil
		}
	}
	return 0, s.catch(L.Get(-1).String())
}

func (s *State) yield(L *lua.LState) int {
	if len(s.coroutines.active) == 0 {
		s.fail(L, "attempt to yield from outside a coroutine")
	}
	crossesGo := L.Parent == nil
	for frame := peek.TopFrame(L).Parent; frame != nil && !crossesGo; frame = frame.Parent {
		crossesGo = frame.Fn.IsG || !isCalling(frame)
	}
	if crossesGo {
		f := s.newFault("attempt to yield across metamethod/C-call boundary")
		f.advice = func() string { return "Lua 5.1 cannot yield inside pcall, a metamethod, an iterator or a callback" }
		s.throw(L, f)
	}
	return -1
}

func isCalling(frame *peek.Frame) bool {
	op := bytecode.Decode(frame.Fn.Proto.Code[frame.Pc-1]).Op
	return op == lua.OP_CALL || op == lua.OP_TAILCALL
}
