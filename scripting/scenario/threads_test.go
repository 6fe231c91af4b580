package scenario

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
)

// patient leaves room for the race detector on a busy machine.
var patient = sandbox.Limits{Time: time.Minute}

const stuckThreads = `
	threads { schedule = %q, mode = "inline" }
	local ball = spawn {}
	function on_reload()
		local left, right, both, ballast = mutex(), mutex(), barrier(3), ("x"):rep(100000)
		local function take(one, other) one:lock() both:wait() other:lock() return ballast end
		thread(take, left, right)
		thread(take, right, left)
		both:wait()
		thread(function() channel():receive() end)
		thread(sleep, 1e9)
		thread(function() return ball.pos end)
		thread(function() while true do end end)
	end`

func TestReloadsLeakNoThreads(t *testing.T) {
	for schedule, reloads := range map[string]int{"os": 1000, "seeded": 100} {
		t.Run(schedule, func(t *testing.T) {
			script := fmt.Sprintf(stuckThreads, schedule)
			r := open(t, script, Options{Limits: patient})
			r.save(`threads { mode = "inline" } thread(type, 1):join()`) // the first thread of a process leaves a ballast
			others, before := goleak.IgnoreCurrent(), liveBytes()
			for range reloads {
				r.save(script)
			}
			r.save(`threads { mode = "inline" }`)
			goleak.VerifyNone(t, others)
			if after := liveBytes(); after > before+4<<20 {
				t.Errorf("the heap grew from %d to %d bytes", before, after)
			}
		})
	}
}

func TestADeadlockIsToldOnceAndTheRunGoesOn(t *testing.T) {
	for _, schedule := range []string{"os", "seeded"} {
		script := fmt.Sprintf(stuckThreads, schedule)
		r := open(t, script, Options{Limits: patient})
		r.save(script)
		for r.errors.Len() == 0 {
			r.step(1)
		}
		r.step(3)
		r.wantError("")
		report := r.errors.String()
		want(t, "reports in "+report, strings.Count(report, "deadlock:"), 1)
		want(t, "lines in "+report, strings.Count(report, "main.lua:6: thread "), 2)
	}
}

func TestTheResultsCountADeadlockOfTheScriptsThreads(t *testing.T) {
	r := open(t, `function init()
		local lock = mutex()
		lock:lock()
		local waiter = thread(function() lock:lock() end)
		pcall(waiter.join, waiter)
		print(stats().races.deadlocks)
	end`, Options{Limits: patient})
	r.wantPrinted("1")
	want(t, "deadlocks", r.Stats().Races.Deadlocks, 1)
}

func TestThreadsAreUnderTheLimits(t *testing.T) {
	brief, small := sandbox.Limits{Time: 100 * time.Millisecond}, sandbox.Limits{Time: time.Minute, Memory: 16 << 20}
	for _, c := range []struct {
		script, wanted string
		limits         sandbox.Limits
	}{
		{`thread(function() while true do end end):join()`, "time limit", brief},
		{`local go = atomic(false) thread(function() while not go:get() do end end):join()`, "time limit", brief},
		{`while true do thread(function() end) end`, " limit", brief},
		{`local function split() thread(split) thread(split):join() end split()`, "thread limit", patient},
		{`local s = shared {} for i = 1, 1e9 do s[i] = i end`, "memory limit", small},
		{`local c = channel(1e9) while true do c:send { 1, 2, 3 } end`, "memory limit", small},
		{`local full, never = semaphore(), event()
		  while true do
		    thread(function() local t = {} for i = 1, 20000 do t[i] = { i } end full:signal() never:wait() return t end)
		    full:wait()
		  end`, "memory limit", small},
	} {
		err := newRig(t).open("function init() "+c.script+" end", Options{Limits: c.limits})
		if err == nil || !strings.Contains(err.Error(), c.wanted) {
			t.Errorf("%s\ngot %v, want %q", c.script, err, c.wanted)
		}
	}
	r := newRig(t)
	r.must(r.open(`local text = ("x"):rep(1e5) for _ = 1, 1000 do shared { text } end`, Options{Limits: small})) // garbage is free
}

func TestASpinOutlastsTheTimeLimitWhileNoFrameRuns(t *testing.T) {
	// One stall of the machine is charged as a second at most, so under a shorter limit it could end the thread.
	const limit = 1100 * time.Millisecond
	r := open(t, `go = atomic(false) function init() t = thread(function() while not go:get() do end end) end`,
		Options{Limits: sandbox.Limits{Time: limit}})
	threads := r.stage.Run.Script.Threads()
	awaitStep := func() {
		for before := threads.StepsTaken(); threads.StepsTaken() == before && threads.Failure() == nil; {
			time.Sleep(time.Millisecond)
		}
	}
	awaitStep()
	for began := time.Now(); time.Since(began) < limit+limit/10 && threads.Failure() == nil; {
		awaitStep()
	}
	r.step(1)
	r.wantError("")
}

func TestAnInterruptEndsAWaitingHook(t *testing.T) {
	for _, script := range []string{
		`thread(function() while true do end end):join()`,
		`threads { schedule = "seeded" } thread(function() while true do end end):join()`,
		`explore(function() for _ = 1, 1e15 do end end, { steps = 2e7 })`,
	} {
		ctx, cancel := context.WithCancel(t.Context())
		path := newRig(t).write("main.lua", "function update() print() "+script+" error('it went on') end")
		s, err := Open(Options{Source: catalog.Source{Name: "main", Path: path}, Console: writerFunc(cancel), Limits: patient})
		want(t, "Open", err, nil)
		want(t, script, s.Run(ctx), nil)
		s.Close()
	}
}

func TestTheSeededScheduleRepeats(t *testing.T) {
	run := func(schedule string, seed int, work string) string {
		r := open(t, fmt.Sprintf(`threads { schedule = %q } world { seed = %d }
			local ball, box = spawn {}, shared { log = "" }
			function init() for i = 1, 3 do box[i] = thread(function() %s end) end end
			function update() print(ball.pos, box.log, box[1]:join(), box[2]:join(), box[3]:join()) end`,
			schedule, seed, work), Options{})
		r.step(2)
		r.wantError("")
		return r.console.String()
	}
	const racy = `for _ = 1, 20 do box.log = box.log .. i ball.vel = ball.vel + vec3(i, 0, 0) end`
	want(t, "the same seed", run("seeded", 1, racy), run("seeded", 1, racy))
	want(t, "another seed gives the same", run("seeded", 1, racy) == run("seeded", 2, racy), false)

	const draws = `return math.random(1e9)`
	want(t, "random numbers", run("os", 1, draws), run("seeded", 1, draws))
	want(t, "another seed gives the same", run("os", 1, draws) == run("os", 2, draws), false)
}

func TestAThreadFindsLoadedModules(t *testing.T) {
	r := newRig(t)
	r.write("twice.lua", "return function(x) return 2 * x end")
	r.must(r.open(`require("twice") print(thread(function() return require("twice")(4) end):join())`, Options{}))
	r.wantPrinted("8")
}

// BenchmarkParallelFor reports how many times as fast two threads are as one.
func BenchmarkParallelFor(b *testing.B) {
	r := newRig(b)
	r.must(r.open(`function update()
		parallel_for(1, 200, function(i) local x = i for k = 1, 10000 do x = x * 0.5 + k end end, { threads = stats().frame % 2 + 1 })
	end`, Options{Limits: patient}))
	var took [2]time.Duration
	for b.Loop() {
		for i := range took {
			began := time.Now()
			r.step(1)
			took[i] += time.Since(began)
		}
	}
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "speedup")
}

// BenchmarkBodiesFromThreads reads and writes 1,000 bodies on two threads.
func BenchmarkBodiesFromThreads(b *testing.B) {
	r := newRig(b)
	r.must(r.open(`threads { mode = "inline" } response { kind = "ignore" } field { count = 1000 }
		function update()
			local all = bodies_near({ 0, 0, 0 }, 1e3)
			parallel_for(1, #all, function(i) all[i].vel = all[i].vel * 2 end, { threads = 2 })
		end`, Options{Limits: patient}))
	for b.Loop() {
		r.step(1)
	}
}
