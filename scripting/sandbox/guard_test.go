package sandbox_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

func define(s *sandbox.State, name string, run func(L *lua.LState)) {
	s.L.SetGlobal(name, s.L.NewFunction(func(L *lua.LState) int {
		run(L)
		return 0
	}))
}

func wantLimit(t *testing.T, e *sandbox.Error, prefix string) {
	t.Helper()
	if !e.Limit || !strings.HasPrefix(e.Error(), prefix) {
		t.Errorf("got %v (limit: %v), want %s", e, e.Limit, prefix)
	}
}

func TestEngineTimeIsNotTheScripts(t *testing.T) {
	const limit = 200 * time.Millisecond
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: limit}})
	work := func() { <-time.After(limit / 2) }
	define(s, "engine", func(*lua.LState) { s.Engine(work) })
	define(s, "script", func(*lua.LState) { work() })
	mustRun(t, s, "for _ = 1, 5 do engine() end")
	wantLimit(t, mustFail(t, s, "for _ = 1, 5 do script() end"), "test.lua:1: time limit")
}

func TestTimeIsPerCall(t *testing.T) {
	const limit = 200 * time.Millisecond
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: limit}})
	hook := mustRun(t, s, "return function() for _ = 1, 100 do end end")
	for start := time.Now(); time.Since(start) < 2*limit; {
		if _, err := s.Call(hook); err != nil {
			t.Fatal(err)
		}
	}
}

func TestEndlessLoopsThroughGo(t *testing.T) {
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: 20 * time.Millisecond}})
	define(s, "engine", func(*lua.LState) { s.Engine(func() { <-time.After(5 * time.Millisecond) }) })
	define(s, "swallow", func(L *lua.LState) { s.Engine(func() { _, _ = s.Call(L.Get(1)) }) })
	wantLimit(t, mustFail(t, s, "while true do engine() end"), "test.lua:1: time limit")
	wantLimit(t, mustFail(t, s, "return swallow(function()\nwhile true do end end)"), "test.lua:2: time limit")
}

func TestInterruptEndsOneCall(t *testing.T) {
	s := newState(t, sandbox.Options{})
	define(s, "started", func(*lua.LState) { go s.Interrupt() })
	e := mustFail(t, s, "started() while true do pcall(function() while true do end end) end")
	if !e.Interrupted || e.Limit || e.Line != 1 {
		t.Errorf("got %+v", e)
	}
	s.Interrupt() // with no call running
	mustRun(t, s, "for _ = 1, 1000 do end")
}

func TestRaiseLimitCannotBeCaught(t *testing.T) {
	s := newState(t, sandbox.Options{})
	define(s, "spawn", func(L *lua.LState) { sandbox.RaiseLimit(L, "body limit: %d", 3) })
	wantLimit(t, mustFail(t, s, "\npcall(spawn)"), "test.lua:2: body limit: 3")
}

func TestSupervisedWorkMeetsTheTimeLimit(t *testing.T) {
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: 20 * time.Millisecond}})
	e := scriptError(t, s.Supervise(func(stopped func() bool) (string, int) {
		for !stopped() {
			runtime.Gosched()
		}
		return "force.lua", 7
	}))
	wantLimit(t, e, "force.lua:7: time limit")
	if !e.Varies {
		t.Error("Varies is not set")
	}
}

var smallMemory = sandbox.Options{Limits: sandbox.Limits{Memory: 8 << 20}}

type box struct{ content lua.LValue }

func (b box) Held() ([2]lua.LValue, int64) { return [2]lua.LValue{b.content}, 0 }

func TestSlowGrowthIsCaught(t *testing.T) {
	for name, keep := range map[string]string{
		"in a global": "log[#log + 1] = text", "in an upvalue": "list = { list, text }",
		"by Go": "store(text)", "by userdata": "log[#log + 1] = box(text)",
	} {
		t.Run(name, func(t *testing.T) {
			runtime.GC()
			s := newState(t, smallMemory)
			var stored []lua.LValue
			define(s, "store", func(L *lua.LState) { stored = append(stored, L.Get(1)) })
			s.Keep(func() []lua.LValue { return append(stored, nil) })
			s.L.SetGlobal("box", s.L.NewFunction(func(L *lua.LState) int {
				L.Push(&lua.LUserData{Value: box{L.Get(1)}, Metatable: lua.LNil})
				return 1
			}))
			hook := mustRun(t, s, `log = {} local list return function() local text = ("x"):rep(1000) `+keep+` end`)
			for calls := range 200_000 {
				if _, err := s.Call(hook); err != nil {
					wantLimit(t, scriptError(t, err), "test.lua:1: memory limit")
					if calls < 5000 {
						t.Errorf("stopped after only %d kB", calls)
					}
					return
				}
			}
			t.Error("200 MB went unnoticed")
		})
	}
}

func TestOnlyWhatTheScriptHoldsCounts(t *testing.T) {
	s := newState(t, smallMemory)
	var heap [][]byte
	grow := func() { heap = append(heap, make([]byte, 32<<20)) }
	define(s, "engine", func(*lua.LState) { s.Engine(grow) })
	for range 3 {
		grow()
		mustRun(t, s, `engine()
			local shared, copies = ("x"):rep(1e6), {}
			for i = 1, 1000 do copies[i] = shared end
			for _ = 1, 300 do local garbage = ("y"):rep(1e5) end`)
	}
	runtime.KeepAlive(heap)
}

func TestDeletedKeysDoNotAddUp(t *testing.T) {
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Memory: 1 << 20}})
	got := mustRun(t, s, `local set, order = { first = 1, second = 2, third = 3 }, ""
		for i = 1, 100 do set[-i] = true set[-i] = nil end
		for key in pairs(set) do
			set[key], order = nil, order .. key .. " "
			for i = 1, 10000 do local k = key .. i .. ("x"):rep(500) set[k] = true set[k] = nil end
		end
		return order`)
	if got != lua.LString("first second third ") {
		t.Errorf("got %q", got)
	}
}

func TestALoopOfEngineCallsIsTheScripts(t *testing.T) {
	const limit = 100 * time.Millisecond
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: limit}})
	define(s, "engine", func(*lua.LState) { s.Engine(func() { <-time.After(limit / 5) }) })
	mustRun(t, s, "for _ = 1, 5 do\nengine()\nengine() end")
	wantLimit(t, mustFail(t, s, "for _ = 1, 20 do engine() end"), "test.lua:1: time limit")
}

func TestAStateThatAnImageReopensIsUnderTheLimits(t *testing.T) {
	s := newState(t, sandbox.Options{Limits: sandbox.Limits{Time: time.Millisecond}})
	image := s.TakeImage(nil, func(*lua.LUserData) []lua.LValue { return nil })
	s.Close()
	image.Restore()
	wantLimit(t, mustFail(t, s, "for _ = 1, 1e8 do end"), "test.lua:1: time limit")
}
