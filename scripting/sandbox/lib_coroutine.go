package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

type coroutines struct{ active []*lua.LState } // resumed and not yet back, outermost first

func openCoroutine(L *lua.LState) {
	c := &coroutines{}
	newLibrary(L, "coroutine", []builtin{
		{"create", func(L *lua.LState) int { return push(L, runnerOf(L).threads.NewCoroutine(checkFunction(L, 1))) }},
		{"resume", c.resume},
		{"running", func(L *lua.LState) int { return push(L, c.running()) }},
		{"status", func(L *lua.LState) int { return push(L, lua.LString(c.status(checkCoroutine(L)))) }},
		{"wrap", c.wrap},
		{"yield", c.yield},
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

func checkCoroutine(L *lua.LState) *lua.LState {
	co, ok := L.Get(1).(*lua.LState)
	if !ok {
		badArgument(L, 1, "coroutine expected")
	}
	return co
}

func (c *coroutines) resume(L *lua.LState) int {
	results, f := c.switchTo(L, checkCoroutine(L))
	if f != nil {
		return push(L, lua.LFalse, f.value)
	}
	return results + 1
}

func (c *coroutines) wrap(L *lua.LState) int {
	co := runnerOf(L).threads.NewCoroutine(checkFunction(L, 1))
	return push(L, L.NewClosure(func(L *lua.LState) int {
		L.Insert(co, 1)
		results, f := c.switchTo(L, co)
		if f != nil {
			throw(L, f)
		}
		return results
	}, co)) // as an upvalue, it is measured
}

// switchTo resumes co if it can. The fault is one that the script may catch.
func (c *coroutines) switchTo(L, co *lua.LState) (results int, f *fault) {
	if status := c.status(co); status != "suspended" {
		return 0, faultsOf(L).new("cannot resume " + status + " coroutine")
	}
	r, depth := runnerOf(L), len(c.active)
	if limit := r.guard.limits.Nesting; depth >= limit {
		RaiseLimit(L, "nesting limit: more than %d coroutines are resuming one another", limit)
	}
	c.active = append(c.active, co)
	defer func() { c.active[depth], c.active = nil, c.active[:depth] }()
	results, f = r.resume(L, co)
	r.raiseIfStopped(L)
	return results, f
}

func (c *coroutines) yield(L *lua.LState) int {
	if len(c.active) == 0 {
		fail(L, "attempt to yield from outside a coroutine")
	}
	if !vm.CanYield(L) {
		f := faultsOf(L).new("attempt to yield across metamethod/C-call boundary")
		f.advice = func() string { return "Lua 5.1 cannot yield inside pcall, a metamethod, an iterator or a callback" }
		throw(L, f)
	}
	return -1 // yields the arguments
}
