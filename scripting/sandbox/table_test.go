package sandbox_test

import (
	"fmt"
	"runtime"
	"testing"

	"rubble/scripting/sandbox"
)

func TestEveryWayToStoreASparseKeyIsCheap(t *testing.T) {
	for _, store := range []string{
		"t[key] = 1", "t[1e6] = 1", "t[key] = nil", "t[key], t.x = 1, 2", "t = { [key] = 1 }", "t = { 1, [1e6] = 1, 2 }",
		"rawset(t, key, 1)", "table.insert(t, key, 1)", "setmetatable({}, { __newindex = t })[key] = 1",
		"coroutine.wrap(function() t[key] = 1 end)()",
	} {
		s := newState(t, sandbox.Options{})
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mustRun(t, s, "for key = 1e6, 1e6 + 9 do local t = {} "+store+" end")
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 1<<20 {
			t.Errorf("ten of %q took %d bytes", store, bytes)
		}
	}
}

// Lua allows any border, and the manual promises this one.
func TestLengthIsTheHighestIndexInUse(t *testing.T) {
	mustRun(t, newState(t, sandbox.Options{}), `
		local t = { 1, 2, [500] = "a", [9000] = "b" }
		assert(#t == 9000 and table.remove(t) == "b" and #t == 500)
		table.insert(t, "c")
		assert(t[501] == "c" and table.remove(t, 1) == 1 and t[499] == "a" and #t == 500)
		t = { 1, [30] = 30 }
		table.insert(t, 1, 0)
		assert(#t == 31 and t[1] == 0 and t[2] == 1 and t[31] == 30)

		local queue = {}
		for i = 1, 5000 do
			queue[#queue + 1], queue[i - 3] = i, nil
			assert(#queue == i and next(queue) == math.max(i - 2, 1))
		end`)
}

// Lua leaves this undefined, but scripts do it.
func TestALoopGoesOnWhileKeysComeAndGo(t *testing.T) {
	mustRun(t, newState(t, sandbox.Options{}), `
		local t, seen = {}, 0
		for i = 1, 100 do t["k" .. i] = i end
		local step = coroutine.wrap(function()
			for key in pairs(t) do
				t[key], seen = nil, seen + 1
				coroutine.yield(true)
			end
		end)
		while step() do
			for _ = 1, 50 do next(t) end
			for i = 1, 600 do t[-seen * 600 - i] = 1 t[-seen * 600 - i] = nil end
		end
		assert(seen == 100)`)
}

func TestDeletedKeysAreForgotten(t *testing.T) {
	for _, store := range []string{"t[key] = true", "rawset(t, key, true)", "setmetatable({}, { __newindex = t })[key] = true"} {
		mustRun(t, newState(t, sandbox.Options{}), `
			local t = {}
			for i = 1, 1000 do local key = "k" .. i `+store+` t[key] = nil end
			assert(not pcall(next, t, "k500"))`)
	}
}

// BenchmarkTables reports how much longer ten times the work takes: 10 is linear, and 100 quadratic.
func BenchmarkTables(b *testing.B) {
	churn := func(key string) string {
		return `local t, id = {}, 0
			for _ = 1, n / 100 do
				for key in pairs(t) do t[key] = nil end
				for _ = 1, 100 do id = id + 1 t[` + key + `] = true end
			end`
	}
	for _, script := range []struct{ name, body string }{
		{"sparse", "local met = {} for id = 1, n do met[id] = { [n + 1 - id] = true } end"},
		{"backwards", "local t = {} for i = n, 1, -1 do t[i] = true end"},
		{"drained", "local t = {} for i = 1, n do t[i] = i end for i = 2, n - 1 do t[i] = nil end " +
			"for _ = 1, n do next(t, 1) end"},
		{"churn of ids", churn("id")}, {"churn of names", churn("'k' .. id")}, {"churn of objects", churn("{}")},
	} {
		var smaller float64
		for _, n := range []int{20_000, 200_000} {
			b.Run(fmt.Sprint(script.name, "/", n), func(b *testing.B) {
				s := newState(b, sandbox.Options{})
				for b.Loop() {
					mustRun(b, s, fmt.Sprint("local n = ", n, " ", script.body))
				}
				each := b.Elapsed().Seconds() / float64(b.N)
				if smaller > 0 {
					b.ReportMetric(each/smaller, "x-smaller")
				}
				smaller = each
			})
		}
	}
}
