package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rubble/engine/frame"
)

// counting has two threads that wait for a signal, and then each add 1 to a field and push a ball.
const counting = `ball = spawn { vel = { 1, 0, 0 } }
look { color_by = "writer" }
box, go = shared { count = 5 }, semaphore()
local function add()
  go:wait()
  local seen = box.count
  box.count = seen + 1
  ball.vel = ball.vel * 2
end
function init() a = thread(add) b = thread(add) end
function on_key() print(box.count, ball.vel.x) end
`

func forEachSchedule(t *testing.T, test func(t *testing.T, setting string)) {
	for _, schedule := range []string{"os", "seeded"} {
		t.Run(schedule, func(t *testing.T) { test(t, fmt.Sprintf("threads { schedule = %q } ", schedule)) })
	}
}

func stepsOf(threads string) (commands []frame.Command) {
	for _, name := range strings.Fields(threads) {
		commands = append(commands, frame.StepThread{Thread: name})
	}
	return commands
}

var letBothGo = []frame.Command{frame.HoldThreads{On: true}, frame.Evaluate{Line: "go:signal() go:signal()"}}

// wantLog checks the last steps that have happened.
func (r *rig) wantLog(lines ...string) {
	r.t.Helper()
	var log []string
	view := r.drawn().Stepping
	for _, step := range view.Log {
		if step.Number <= view.Done {
			log = append(log, step.Thread+" "+step.Text)
		}
	}
	want(r.t, "the log", strings.Join(log[max(len(log)-len(lines), 0):], "; "), strings.Join(lines, "; "))
}

func (r *rig) column(thread string) frame.Column {
	r.t.Helper()
	columns := r.drawn().Stepping.Columns
	at := slices.IndexFunc(columns, func(c frame.Column) bool { return c.Thread == thread })
	if at < 0 {
		r.t.Fatalf("the columns are %v, want one for %s", columns, thread)
	}
	return columns[at]
}

func TestAnUpdateIsLostByHand(t *testing.T) {
	forEachSchedule(t, func(t *testing.T, setting string) {
		r := open(t, setting+counting, pictured)
		r.send(letBothGo...)
		r.send(stepsOf("a b a b")...)
		a := r.column("a")
		want(t, "where a stands", a.Place+" "+a.Source[1]+", "+a.Doing, "main.lua:7 box.count = seen + 1, next: write box.count = 6")
		r.send(frame.TogglePause{})
		r.step(3) // frames move no held thread
		r.send(stepsOf("b a a")...)
		r.wantLog("a reads box.count = 5", "b reads box.count = 5", "b writes box.count = 6", "a writes box.count = 6",
			"a reads (body 1).vel = vec3(1, 0, 0)")
		marks := r.drawn().Sketch
		want(t, "the marks", fmt.Sprint(len(marks.Figures), " rings round ", marks.Texts[0].Text), "2 rings round body 1")

		r.send(stepsOf("b b")...)
		r.wantLog("b writes (body 1).vel = vec3(2, 0, 0)", "b ends")
		f := r.drawn()
		want(t, "the last writer", f.Writers[f.Bodies[0].Writer-1], "b")
		want(t, "b has ended", r.column("b").Ended, true)
		r.send(frame.StepThread{Thread: "b"})
		r.wantNotice("b cannot take that step: it has ended")

		r.send(frame.Evaluate{Line: "a:join() ball.vel = ball.vel"}) // which a may not keep waiting
		r.wantLog("a writes (body 1).vel = vec3(2, 0, 0)", "a ends", "main joins a", "main writes (body 1).vel = vec3(2, 0, 0)")
		r.send(frame.Key{Name: "k", Down: true})
		r.wantPrinted("6 2")
		f = r.drawn()
		want(t, "the last writer", f.Writers[f.Bodies[0].Writer-1], "main")
	})
}

func TestAHookThatSpinsIsNotLeftWaitingForHeldThreads(t *testing.T) {
	forEachSchedule(t, func(t *testing.T, setting string) {
		r := open(t, setting+counting, Options{Limits: patient})
		r.send(letBothGo...)
		r.send(frame.Evaluate{Line: "while box.count == 5 do end print(true)"})
		r.wantPrinted("true")
	})
}

func TestThreadsStayHeldThroughARestartAndRunOnWhenReleased(t *testing.T) {
	r := open(t, `threads { schedule = "seeded" } n = atomic(0) function init() t = thread(function() n:add(1) n:add(1) end) end`, pictured)
	r.send(frame.HoldThreads{On: true}, frame.Restart{})
	want(t, "t", r.column("t").Doing, "next: add 1 to n")
	r.send(frame.HoldThreads{})
	r.step(1)
	r.wantLog("t adds 1 to n = 1", "t adds 1 to n = 2", "t ends")
}

func TestNeitherASpinNorAHookFloodsTheLog(t *testing.T) {
	r := open(t, `threads { schedule = "seeded" } n = atomic(0) function init() t = thread(function() while n:get() == 0 do end end) end
		function update() n:add(0) end`, Options{Pictured: true, Limits: patient})
	r.step(3)
	want(t, "steps logged", len(r.drawn().Stepping.Log), 7)
	r.send(stepsOf("t t")...)
	want(t, "with two by hand", len(r.drawn().Stepping.Log), 9)
}

func TestTheLogHasOnlyThoseStepsOfHooksThatConcernAThread(t *testing.T) {
	r := open(t, `threads { schedule = "seeded" } field { count = 150, size = 50 } n, box = atomic(0), shared {}
		function init() t = thread(function() n:add(1) sleep(1) end) end
		function update()
			if stats().frame % 2 == 1 then return end
			for body in bodies() do body.vel = body.pos * n:get() / 100 end
		end`, pictured)
	r.step(5)
	r.send(frame.Evaluate{Line: "box.x = 1"})
	want(t, "steps logged", len(r.drawn().Stepping.Log), 3)
	r.wantLog("main starts t", "t adds 1 to n = 1", "main writes box.x = 1")
}

func TestSteppingASleeperRunsTheFramesThatItNeeds(t *testing.T) {
	r := open(t, `threads { schedule = "seeded" } function init() t = thread(function() sleep(0.1) end) end`, pictured)
	r.send(stepsOf("t")...)
	r.step(20)
	want(t, "frames", r.Sim().Frame(), 6)
	r.send(stepsOf("t")...)
	r.wantLog("t sleeps 0.1", "t ends")
}

func TestASignalByHandWakesTheWaiterThatIsChosen(t *testing.T) {
	for way, woken := range []string{"a", "b"} {
		r := open(t, `threads { schedule = "seeded" } lock = mutex() wake = condition(lock)
			local function wait() lock:lock() wake:wait() lock:unlock() end
			function init() a = thread(wait) b = thread(wait) c = thread(function() wake:signal() end) end`, pictured)
		r.send(frame.HoldThreads{On: true}, frame.Restart{})
		r.send(append(stepsOf("a a b b"), frame.StepThread{Thread: "c", Way: way})...)
		r.wantLog("c signals wake, waking "+woken, "c ends")
	}
}

func TestAThreadsErrorByHandHaltsTheRun(t *testing.T) {
	r := open(t, "threads { schedule = 'seeded' } n = atomic(0)\nfunction init() t = thread(function() n:get()\nerror('no') end) end", pictured)
	r.send(frame.HoldThreads{On: true}, frame.Restart{}, frame.StepThread{Thread: "t"})
	r.wantError("main.lua:3: thread t: no")
	want(t, "where", r.column("t").Place, "main.lua:3")
}

func TestSteppingByHandReplays(t *testing.T) {
	for threads, printed := range map[string]string{"a b a b b a": "6", "a a a b b b": "7"} {
		s := record(t, `threads { schedule = "seeded" } `+counting)
		s.then(2)
		s.then(1, letBothGo...)
		s.then(1, stepsOf(threads)...)
		s.then(1, frame.SeekStep{By: -2}, frame.SeekStep{By: 2})
		s.then(3, frame.HoldThreads{})
		s.then(1, frame.Key{Name: "k", Down: true})
		want(t, "the count", strings.Fields(s.console.String())[0], printed)
		s.wantSameReplay(s.end())
	}
}

func TestASeededStepCanBeUndone(t *testing.T) {
	s := record(t, `threads { schedule = "seeded" } `+counting+`function update() ball:push { 0, math.random(), 0 } end`)
	s.then(5)
	s.then(1, letBothGo...)
	s.then(1, frame.Key{Name: "k", Down: true}, frame.EditBody{Body: 1, Field: "mass", Value: "2"}, frame.StepOnce{})
	s.then(1)
	s.then(1, stepsOf("a b a")...)
	hash := s.Sim().Hash()
	s.then(1, stepsOf("b a b b b")...)
	s.then(1, frame.SeekStep{By: -5})
	want(t, "where b stood", s.column("b").Doing, "next: read box.count")
	s.then(1, stepsOf("a b b")...)
	s.wantLog("a writes box.count = 6", "b reads box.count = 6", "b writes box.count = 7")
	want(t, "the world, without b's write", s.Sim().Hash(), hash)
	want(t, "printed", strings.Count(s.console.String(), "\n"), 1)
	s.then(1, frame.SeekStep{By: -4}, frame.StepThread{Thread: "b"})
	s.wantLog("b reads box.count = 5")
	s.then(3, frame.HoldThreads{})
	s.wantSameReplay(s.end())
}

func TestRandomSteppingGoesBackTrulyAndReplays(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := record(t, `threads { schedule = "seeded" } `+losing+`local forks = { mutex(), mutex() }
			local function dine(i)
				while true do forks[i]:lock() forks[3 - i]:lock() ball:push { i, 0, 0 } forks[1]:unlock() forks[2]:unlock() sleep(0.02) end
			end
			function init() explore(program) a, b = thread(dine, 1), thread(dine, 2) end`)
		commands := slices.Concat(stepsOf("a a a a b b b b main"), []frame.Command{
			frame.SeekStep{By: -1}, frame.SeekStep{By: -3}, frame.SeekStep{By: 2}, frame.StepThread{Thread: "a", Way: 1},
			frame.HoldThreads{On: true}, frame.HoldThreads{}, frame.StepOnce{}, frame.Restart{}, frame.PlayOrder{On: true},
			frame.Watch{Subject: "main.lua:2: error"}, frame.Watch{}, frame.Watch{},
		})
		for range 100 {
			s.then(random.IntN(3)+1, commands[random.IntN(len(commands))])
			s.drawn()
		}
		want(t, "a step was undone wrongly", strings.Contains(s.errors.String(), "another way"), false)
		s.wantSameReplay(s.end())
	}
}

func TestAStepThatCannotBeUndoneSaysWhy(t *testing.T) {
	const seeded = `threads { schedule = "seeded" } `
	for _, c := range []struct{ script, saved, notice string }{
		{counting, "", `takes threads { schedule = "seeded" }`},
		{seeded + counting, seeded + counting + "on_reload = init", "only after a restart"},
		{seeded + counting + "function update() ball.pos = { 0, stats().real_time, 0 } end", "", "has gone another way"},
	} {
		r := open(t, c.script, pictured)
		if c.saved != "" {
			r.save(c.saved)
		}
		r.step(2)
		r.send(letBothGo...)
		r.send(frame.StepThread{Thread: "a"}, frame.SeekStep{By: -1}, frame.StepThread{Thread: "b"})
		r.wantNotice(c.notice)
	}
}

const losing = `local ball = spawn { vel = { 1, 0, 0 } }
local function program()
  local function kick() ball.vel = ball.vel + vec3(1, 0, 0) end
  local a, b = thread(kick), thread(kick)
  a:join() b:join()
  assert(ball.vel.x == 3, "a kick was lost")
end
`

func TestAFailingOrderCanBeWatchedAndChanged(t *testing.T) {
	r := open(t, losing+`function init() found = explore(program) ball.vel = { 9, 9, 9 } end`, pictured)
	const subject = "main.lua:2: error"
	hash := r.Sim().Hash()
	r.send(frame.Watch{Subject: subject}, frame.SeekStep{By: 1000})
	r.wantLog("main reads (body 1).vel = vec3(2, 0, 0)") // as the world was when it was explored
	f := r.drawn()
	failing := f.Stepping.Schedule
	wantIn(t, f.Stepping.Finding, "a kick was lost")
	want(t, "the velocity drawn", f.Bodies[0].Vel, [3]float32{2, 0, 0})

	r.send(frame.SeekStep{By: 2 - f.Stepping.Back})
	r.send(stepsOf("b")...)
	r.wantLog("main starts b", "b reads (body 1).vel = vec3(1, 0, 0)")
	wantIn(t, r.drawn().Stepping.Finding, "data race on (body 1).vel")
	r.send(stepsOf("b a a main main main")...)
	want(t, "the end", r.drawn().Stepping.Finding, "all threads have ended")
	want(t, "the hash", r.Sim().Hash(), hash)

	for schedule, notice := range map[string]string{"sc-7": "step 1 of the schedule cannot happen", "what": "not one that explore has given"} {
		r.send(frame.Watch{Subject: subject, Schedule: schedule})
		r.wantNotice(notice)
	}
	r.send(frame.Watch{Subject: subject, Schedule: " schedule: " + failing + "\n"}, frame.PlayOrder{On: true})
	r.step(100)
	want(t, "steps played", r.drawn().Stepping.Done, 2)
	r.send(frame.Watch{})
	want(t, "the velocity once it is put away", r.drawn().Bodies[0].Vel, [3]float32{9, 9, 9})
	r.send(frame.Watch{Subject: subject})
	r.save("spawn {}")
	want(t, "the subject after a reload", r.drawn().Stepping.Subject, "")
}

func TestTheReturnedFunctionIsExploredOnRequest(t *testing.T) {
	r := open(t, losing+"return program", pictured)
	r.send(frame.Watch{Subject: r.drawn().Stepping.Subjects[0]})
	want(t, "the subject", r.drawn().Stepping.Subject, "main.lua:2: error")
	want(t, "a", r.column("a").Doing, "has yet to start")
}

func TestAStoreBufferIsFlushedByHand(t *testing.T) {
	r := open(t, `function init() explore(function() local s = shared {} s.x = 1 return s.x end, { memory = "tso" }) end`, pictured)
	r.send(frame.Watch{Subject: "main.lua:1, tso: ok"}, frame.StepThread{Thread: "main"})
	want(t, "the ways", strings.Join(r.column("main").Ways, "|"), "|flush s.x = 1")
	r.send(frame.StepThread{Thread: "main"})
	want(t, "the ways at its end", strings.Join(r.column("main").Ways, "|"), "flush s.x = 1")
	r.send(frame.StepThread{Thread: "main"})
	r.wantLog("main writes s.x = 1", "main reads s.x = 1", "main flushes s.x = 1")
}

func TestWorkersLogTheirStepsAndCanBeLookedBackAt(t *testing.T) {
	r := open(t, touchingPair+`threads { sync = "none" } function init() hold("collisions") hold("movement") end`, pictured)
	r.step(1)
	r.send(stepsOf("collisions collisions")...)
	r.send(frame.EditBody{Body: 1, Field: "vel", Value: "0, 0, 7"}, frame.StepThread{Thread: "collisions"})
	r.wantLog("collisions reads (body 1).vel = vec3(1, 1, 1)", "collisions reads (body 2).vel = vec3(0, 0, 0)",
		"main writes (body 1).vel = vec3(0, 0, 7)",
		"collisions writes (body 1).vel = vec3(1.11e-16, 1.11e-16, 1.11e-16), over one that it has not seen: a lost update",
		"collisions writes (body 2).vel = vec3(1, 1, 1)", "collisions ends its pass")
	r.send(frame.SeekStep{By: -1})
	want(t, "a step ago", r.column("collisions").Doing, "is about to write back: bodies 1 and 2")
	r.send(frame.StepThread{Thread: "collisions"})
	r.wantNotice("cannot undo")
}

func TestADeadlockByHandStaysUntilItIsBroken(t *testing.T) {
	for _, end := range [][]frame.Command{{frame.BreakDeadlock{}}, {frame.HoldThreads{}}, {frame.Restart{}}} {
		r := open(t, touchingPair+`threads { sync = "per_body", fault = "lock_order" } function init() hold("collisions") hold("movement") end`, pictured)
		r.step(1)
		r.send(stepsOf("collisions movement movement collisions")...)
		want(t, "paused", r.drawn().Paused, true)
		r.send(frame.TogglePause{})
		r.step(3)
		r.send(frame.EditBody{Body: 1, Field: "vel", Value: "0, 0, 7"})
		r.wantNotice("the wait would never end")
		f := r.drawn()
		wantIn(t, f.Stepping.Finding, "collisions waits for the lock of body 2 from movement")
		want(t, "broken so far", f.Races.Deadlocks, 0)
		r.send(end...)
		r.stage.PassOnNotices()
		want(t, "it stands", r.drawn().Stepping.Deadlocked, false)
		wantIn(t, r.errors.String(), "The watchdog broke it")
	}
}

func TestLanesSayWhatThreadsWaitFor(t *testing.T) {
	forEachSchedule(t, func(t *testing.T, setting string) {
		w := openWindow(newRig(t), setting+`lock, other, flag = mutex(), mutex(), atomic(false) full = condition(other)
			function init()
				lock:lock()
				a = thread(function() lock:lock() end)
				b = thread(function() other:lock() full:wait() end)
				movement = thread(function() while not flag:get() do end end)
			end
			function update() once = thread(function() end) once:join() end`, Options{Limits: patient})
		wanted := map[string]frame.Mark{
			"a":                 {Activity: frame.Blocked, For: "waits to lock lock, which main holds"},
			"b":                 {Activity: frame.Waiting, For: "waits on the condition full"},
			"movement (script)": {Activity: frame.Spinning, For: "spins on flag"},
			"once":              {Activity: frame.Ended},
		}
		w.until("every lane", func(f *frame.Frame) bool {
			lanes := slices.DeleteFunc(slices.Clone(f.Timeline), func(lane frame.Lane) bool { return lane.Color == 0 })
			return f.Number > 2 && len(lanes) == len(wanted) && !slices.ContainsFunc(lanes, func(lane frame.Lane) bool {
				return !slices.ContainsFunc(lane.Marks, func(mark frame.Mark) bool { mark.At = 0; return mark == wanted[lane.Name] })
			})
		})
	})
}

func TestASpinningWorkerIsMarkedSo(t *testing.T) {
	w := openWindow(newRig(t), `threads { mode = "async", fault = "spin_wait" }`, Options{})
	w.until("a spin", func(f *frame.Frame) bool {
		return slices.ContainsFunc(f.Timeline[1].Marks, func(mark frame.Mark) bool { return mark.Activity == frame.Spinning })
	})
}

// A student may click on any way of any thread, at any place of an order.
func TestRandomClicksInAnExploredFunction(t *testing.T) {
	r := open(t, `function init() explore(function()
		  local s, lock, mail, gate = shared { n = 0 }, mutex(), channel(0), barrier(2)
		  local changed = condition(lock)
		  local function waiter() s.n = s.n + 1 gate:wait() lock:lock() changed:wait() lock:unlock() mail:send(1) s.n = 0 end
		  for _ = 1, 2 do thread({ name = "twin" }, waiter) end
		  thread(function() mail:receive() sleep(1) assert(s.n == 0) end)
		  lock:lock() changed:signal() lock:unlock() s.n = 7 mail:receive()
		end, { memory = "tso", steps = 100 }) end`, pictured)
	random := rand.New(rand.NewPCG(1, 2))
	r.send(frame.Watch{Subject: r.drawn().Stepping.Subjects[0]})
	for range 300 {
		view := r.drawn().Stepping
		var clicks []frame.Command
		for _, column := range view.Columns {
			for way := range column.Ways {
				clicks = append(clicks, frame.StepThread{Thread: column.Thread, Way: way})
			}
		}
		if len(clicks) == 0 {
			r.send(frame.SeekStep{By: -random.IntN(view.Back + 1)})
			continue
		}
		click := clicks[random.IntN(len(clicks))]
		r.send(click)
		want(t, fmt.Sprintf("the steps done after %v in %s", click, view.Schedule), r.drawn().Stepping.Done, view.Done+1)
	}
}

func TestObjectsOfOneNameKeepTheirNumbers(t *testing.T) {
	r := open(t, `threads { schedule = "seeded" }
		function init()
		  local forks = { mutex("fork"), mutex("fork"), mutex("fork") }
		  t = thread(function() forks[3]:lock() forks[1]:lock() forks[2]:lock() end)
		end`, pictured)
	r.send(frame.HoldThreads{On: true}, frame.Restart{})
	r.send(stepsOf("t t")...)
	r.wantLog("t locks fork#3", "t locks fork")
	want(t, "t", r.column("t").Doing, "next: lock fork#2")
}
