package scenario

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestAFailedReloadChangesNothing(t *testing.T) {
	const good = `param("e", 1) field { count = 5, dispersion = 1 } state.t = state.t or { 1 }
		local b = spawn { data = { 1 } }
		function update() print(state.t[1], b.data[1], params.e, math.random()) end`
	const meddling = `param("e", 2) world { size = 5 } state.t[1] = 2 math.random() quit() plot("p", 1) field { count = 1 }` + "\n"
	untouched := open(t, good, Options{})
	untouched.step(3)
	r := open(t, good, Options{})
	for _, ending := range []string{`error("no")`, `function update(`, `field { count = 1000 }`} {
		r.try(meddling + ending)
		r.wantError("main.lua:2:")
		r.step(1)
	}
	want(t, "hash", r.Sim().Hash(), untouched.Sim().Hash())
	want(t, "prints", r.console.String(), untouched.console.String())
	want(t, "settings", r.Sim().Settings().Space, untouched.Sim().Settings().Space)
	want(t, "quit, plots or reloads", r.Quit() || len(r.stage.Run.Plots) > 0 || r.stage.Run.Reloads > 0, false)
	want(t, "errors reported", strings.Count(r.errors.String(), "main.lua:2: ") >= 3, true)
	r.save(good)
}

func TestAnEmptyOrHalfWrittenFileLosesNothing(t *testing.T) {
	const script = `require("rocks") spawn { pos = { 1, 2, 3 } }`
	r := newRig(t)
	r.write("rocks.lua", `field { count = 2 }`)
	r.must(r.open(script, Options{Watch: true}))
	r.save("")
	r.save(" \n")
	r.try(script[:30])
	r.wantError("main.lua:1:")
	r.write("rocks.lua", "")
	r.try(script)
	r.write("rocks.lua", `field { count = 2 }`)
	r.save(script)
	r.wantIDs(1, 2, 3)
	want(t, "reloads", r.stage.Run.Reloads, 1)
}

func TestStateIsCopied(t *testing.T) {
	r := open(t, `Ship = { __name = "Ship" } Ship.__index = Ship
		function Ship:hail() return "old" end
		function init()
			local shared, b = { n = 1 }, spawn {}
			b.data = shared
			state.a, state.b, state.self, state.v, state.body, state[b] = shared, shared, state, vec3(1, 2, 3), b, "key"
			state.ship, state.stats = setmetatable({}, Ship), stats()
			state.plain = setmetatable({}, { __index = { x = 5 } })
			state.list = { { print }, co = coroutine.create(function() end) }
			for i = 1, 20000 do state.chain = { next = state.chain } end
		end`, Options{})
	r.save(`print(state.a == state.b, state.self == state, state.v == vec3(1, 2, 3), state.body.data == state.a, state[state.body])
		Ship = { __name = "Ship" } Ship.__index = Ship
		function Ship:hail() return "new" end
		function on_reload() print(state.ship:hail(), state.plain.x, state.stats.bodies, state.list.co, bodies()() == state.body) end`)
	r.wantPrinted("true true true true key new 5 1 nil true")
	for _, warning := range []string{"state.list[1][1] is a function", "state.list.co is a coroutine"} {
		wantFailure(t, errors.New(r.errors.String()), warning)
	}
	want(t, "warnings", strings.Count(r.errors.String(), "\n"), 2)

	r.save(`-- Ship is missing for a while`)
	wantFailure(t, errors.New(r.errors.String()), `state.ship has a metatable named "Ship"`)
	r.save(`Ship = { __name = "Ship", __index = { x = 1 } } function on_reload() print(state.ship.x) end`)
	r.wantPrinted("1")
}

func TestTheLatestChangeOfASettingWins(t *testing.T) {
	const hooks = ` function on_key() response { restitution = 0.1, friction = 0.2 } end`
	r := open(t, `response { restitution = 0.5, wall_restitution = 0.5 } threads { workers = 1 }`+hooks, Options{Workers: 3})
	response := func() string {
		all := r.Sim().Settings()
		return fmt.Sprint(all.Responses.Default.Restitution, all.Responses.Default.Friction, all.Responses.WallRestitution, all.Threads.Workers)
	}
	want(t, "the flag", response(), "0.5 0 0.5 3")
	r.send(frame.Key{Name: "a", Down: true})
	r.save(`response { restitution = 0.5 } threads { workers = 1 }` + hooks)
	want(t, "after a save that deletes one", response(), "0.1 0.2 1 3")
	r.send(frame.Restart{})
	want(t, "after a restart", response(), "0.5 0 1 3")
	r.send(frame.Key{Name: "a", Down: true})
	r.save(`response { restitution = 0.6 } threads { workers = 2 }` + hooks)
	want(t, "after a save that changes them", response(), "0.6 0.2 1 2")
	r.send(frame.Restart{})
	want(t, "after another restart", response(), "0.6 0 1 2")
}

func TestFunctionsAreReplaced(t *testing.T) {
	r := open(t, `spawn {} force(function() return { 60, 0, 0 } end)
		function init() response { restitution = function() return 0 end } end`, Options{})
	r.step(1)
	r.save(`spawn {} response { restitution = 0.5 } force(function() return { 0, 60, 0 } end)`)
	r.step(1)
	r.save(`spawn {}`)
	r.step(1)
	want(t, "velocity", r.bodies()[0].Vel, world.Vec3{X: 1, Y: 1})
	want(t, "curve", r.Sim().Settings().Responses.Default.Curve, nil)
}

func TestRandomStreams(t *testing.T) {
	const script = `print(math.random(1e9)) function update() print(math.random(1e9)) end`
	r := open(t, script, Options{})
	r.step(1)
	r.save(script)
	r.step(1)
	r.send(frame.Restart{})
	r.step(2)
	n := strings.Fields(r.console.String())
	if n[0] != n[2] || n[0] != n[4] || n[1] != n[5] || n[3] != n[6] || n[1] == n[3] {
		t.Errorf("top level, hook, top level, hook, top level, hook, hook: %v", n)
	}
}

func TestAHookErrorPausesUntilAGoodSave(t *testing.T) {
	r := open(t, "spawn {}\nfunction update() assert(stats().frame < 2) end", Options{})
	r.step(5)
	r.wantError("main.lua:2:")
	r.send(frame.TogglePause{}, frame.StepOnce{})
	r.try("spawn {}\n\nfunction on_reload() error('again') end")
	r.wantError("main.lua:3: again")
	r.step(5)
	want(t, "frame", r.Sim().Frame(), 2)
	r.save(`spawn {} function init() print("init") end`)
	r.step(1)
	want(t, "frame", r.Sim().Frame(), 3)
	r.wantIDs(1)
	r.wantPrinted("")
}

func TestAnErrorInInitRestarts(t *testing.T) {
	r := open(t, `function init() state.x = spawn {} error("no") end`, Options{})
	r.wantError("main.lua:1: no")
	r.save(`function init() print(state.x, stats().bodies) end function on_reload() print("reload") end`)
	r.wantPrinted("nil 0")
}

func TestAKeyReleasedDuringAnErrorDoesNotStick(t *testing.T) {
	const keys = `function on_key(key, down) state[key] = down end `
	r := open(t, keys+`function update() error("no") end`, Options{})
	r.send(frame.Key{Name: "w", Down: true}, frame.Key{Name: "a", Down: true})
	r.step(1)
	r.send(frame.Key{Name: "w"})
	r.save(keys + `function update() print(state.w, state.a) end`)
	r.step(1)
	r.send(frame.Key{Name: "a"})
	r.step(1)
	r.wantPrinted("false true false false")
}

func TestFiftyReloadsGrowNothing(t *testing.T) {
	script := func(i int) string {
		return fmt.Sprintf(`field { count = 200 } field { count = 200, radius = %g } local b = spawn { data = { 1 } }
			state.body, state.updates = b, state.updates or 0
			local ballast = ("x"):rep(1e5)
			force(function() return ballast and nil end)
			function update() state.updates = state.updates + 1 end
			function on_reload() assert(state.updates == stats().frame) end`, 0.1+float64(i)/1000)
	}
	r := open(t, script(0), Options{})
	reload := func(from, to int) {
		for i := from; i < to; i++ {
			r.try("broken(")
			r.save(script(i))
			r.step(1)
		}
	}
	reload(0, 10)
	goroutines, threads, bytes := runtime.NumGoroutine(), pprof.Lookup("threadcreate").Count(), liveBytes()
	reload(10, 60)
	want(t, "bodies", r.Sim().Len(), 401)
	// The runtime may start a few of its own; a leak would add fifty.
	if grown := runtime.NumGoroutine() - goroutines; grown > 25 {
		t.Errorf("%d more goroutines", grown)
	}
	if grown := pprof.Lookup("threadcreate").Count() - threads; grown > 25 {
		t.Errorf("%d more threads", grown)
	}
	if grown := liveBytes() - bytes; grown > 1<<20 {
		t.Errorf("%d more bytes", grown)
	}
}
