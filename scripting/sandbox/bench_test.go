package sandbox_test

import (
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

// BenchmarkCall sets the sandbox beside gopher-lua as published, with no guards.
func BenchmarkCall(b *testing.B) {
	for _, script := range []struct{ name, body string }{
		{"empty", ""},
		{"arithmetic", "local x = 0 for i = 1, 1000 do x = x * 0.5 + i end"},
		{"tables", "local t = {} for i = 1, 1000 do t[#t + 1] = { x = i % 7, name = 'n' .. i } end"},
		{"array", "local t = {} for i = 1, 1000 do t[i] = i end for i = 2, 1000 do t[i] = t[i] + t[i - 1] end"},
		{"pcall", "for i = 1, 1000 do pcall(math.abs, i) end"},
	} {
		source := "return function(a, b) " + script.body + " end"
		b.Run(script.name+"/sandbox", func(b *testing.B) {
			s := newState(b, sandbox.Options{})
			hook := mustRun(b, s, source)
			for b.Loop() {
				if _, err := s.Call(hook, lua.LTrue, lua.LNil); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(script.name+"/stock", func(b *testing.B) {
			stock := lua.NewState()
			defer stock.Close()
			if err := stock.DoString(source); err != nil {
				b.Fatal(err)
			}
			hook := lua.P{Fn: stock.Get(-1), Protect: true}
			for b.Loop() {
				if err := stock.CallByParam(hook, lua.LTrue, lua.LNil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		sandbox.New(sandbox.Options{}).Close()
	}
}

// BenchmarkRunaway reports how long the default limits take to stop a script, and
// the most memory that the process has had from the OS so far.
func BenchmarkRunaway(b *testing.B) {
	for _, script := range []struct{ name, source string }{
		{"loop", "while true do end"},
		{"pattern", `("a"):rep(40):find(("a*"):rep(20) .. "b")`},
		{"doubling", "local s = 'x' while true do s = s .. s end"},
		{"recursion", "local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) return t.x"},
		{"numbers", "local t = {} for i = 1, 1e9 do t[i] = i * 0.5 end"},
		{"tables", "local t = {} while true do t[#t + 1] = { x = 1 } end"},
		{"strings", "local t, s = {}, ('x'):rep(1e7) for i = 1, 1e9 do t[i] = s .. i end"},
		{"sparse", "local t = {} for i = 1, 1e9 do t[i] = { [4e6] = 1 } end"},
		{"coroutines", "local t = {} for i = 1, 1e9 do t[i] = coroutine.create(print) end"},
		{"builders", "local s = ('x'):rep(1e7) local function f() ('ab'):gsub('.', function(c) return c == 'a' and s or f() end) end f()"},
	} {
		b.Run(script.name, func(b *testing.B) {
			for b.Loop() {
				b.Log(mustFail(b, newState(b, sandbox.Options{Limits: sandbox.DefaultLimits()}), script.source))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys>>20), "peak-MB")
		})
	}
}
