package scenario

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/load"
)

// runaways never end by themselves, at the top level or in a hook.
var runaways = []string{
	`while true do end`,
	`while true do pcall(function() while true do end end) end`,
	`coroutine.wrap(function() while true do end end)()`,
	`table.sort({ 1, 2 }, function() while true do end end)`,
	`local s = "x" while true do s = s .. s end`,
	`local s = ("x"):rep(1e10)`,
	`local t = {} while true do t[#t + 1] = { 1 } end`,
	`local n = ("a"):rep(40):find(("a*"):rep(20) .. "b")`,
	`local function f() coroutine.wrap(f)() end f()`,
	`local function f() return 1 + f() end f()`,
	`while true do stats() end`,
	`while true do world { G = 1 } end`,
}

func TestAThousandReloadsOfEveryKind(t *testing.T) {
	good := func(version int) string {
		return fmt.Sprintf(`use("drag") field { count = 20, dispersion = 1 } field { count = 5, radius = %g }
			local b = spawn { data = { 0 } }
			state.body, state.loads, state.updates = state.body or b, (state.loads or 0) + 1, state.updates or 0
			local ballast = ("x"):rep(2e4)
			function update() state.updates, b.data[1] = state.updates + 1, b.data[1] + 1 end
			function on_reload() print(state.loads, state.updates, b.data[1], state.body == b, #ballast) end
			`, 0.1+float64(version)/1e4)
	}
	broken := []string{`function update(`, `error("no")`, `world { sise = 1 }`, `field { count = 1e6, size = 2 }`, `use("nothing")`, `io.open("x")`}
	r := open(t, good(0), Options{Limits: sandbox.Limits{String: 1 << 20}})
	random := rand.New(rand.NewPCG(1, 2))
	loads, frames := 1, 0
	reload := func(i int) {
		r.stage.Loader.Limits.Time = time.Minute
		switch kind := random.IntN(10); {
		case kind < 5:
			r.save(good(i))
			loads++
			r.wantPrinted(fmt.Sprint(loads, frames, frames, true, 20000))
		case kind < 8:
			r.try(good(i) + broken[random.IntN(len(broken))])
			r.wantError("main.lua:7:")
		default:
			r.stage.Loader.Limits.Time = 2 * time.Millisecond
			r.try(good(i) + runaways[random.IntN(len(runaways))])
			r.wantError(".lua:")
		}
		r.step(1)
		frames++
		r.errors.Reset()
		want(t, "bodies", r.Sim().Len(), 26)
		want(t, "the kept field's last body", r.ids()[19], 20)
	}
	for i := range 50 {
		reload(i)
	}
	goroutines, bytes := runtime.NumGoroutine(), liveBytes()
	for i := range 950 {
		reload(50 + i)
	}
	want(t, "reloads and frames", fmt.Sprint(r.stage.Run.Reloads, r.Sim().Frame()), fmt.Sprint(loads-1, frames))
	if grown := runtime.NumGoroutine() - goroutines; grown > 5 { // a timer may be firing
		t.Errorf("%d more goroutines", grown)
	}
	if grown := liveBytes() - bytes; grown > 1<<20 {
		t.Errorf("%d more bytes", grown)
	}
}

func TestTheNextSaveCarriesOnAfterARunawayHook(t *testing.T) {
	const scene = "field { count = 20 } state.n = (state.n or 0) + 1\n"
	r := open(t, scene, Options{Limits: sandbox.Limits{String: 1 << 20}})
	all := append([]string{`while true do spawn {}:remove() end`, `while true do field { count = 0 } end`}, runaways...)
	for i, runaway := range all {
		r.stage.Loader.Limits.Time = 100 * time.Millisecond
		r.save(scene + "function update() " + runaway + " end")
		r.step(1)
		r.wantError("main.lua:2: ")
		r.stage.Loader.Limits.Time = time.Minute
		r.save(scene + "print(state.n)")
		r.step(1)
		r.wantPrinted(fmt.Sprint(2*i + 3))
		want(t, "frame", r.Sim().Frame(), uint64(i+1))
	}
}

func TestALoopOfFieldsAtTheTopLevelIsUnderTheTimeLimit(t *testing.T) {
	err := newRig(t).open("\nfor i = 1, 200 do field { count = 10000, radius = 0.01 } end", Options{Limits: sandbox.Limits{Time: 50 * time.Millisecond}})
	wantFailure(t, err, "main.lua:2: time limit")
}

func TestTooManyMaterialsRefuseTheWholeReload(t *testing.T) {
	r := open(t, `spawn { material = "ice" }`, Options{})
	for i := range load.MostMaterials - 2 {
		r.must(r.stage.Run.NameMaterial(fmt.Sprint(i)))
	}
	r.try("spawn { mass = 2, material = 'last' }\nfield { count = 1, material = 'too many' }")
	r.wantError("main.lua:2: field: the run has named 65535 materials")
	r.wantIDs(1)
	r.save(`spawn { material = "another" }`)
	r.try(`spawn { material = "ice" } function on_reload() bodies()().material = "too many" end`)
	r.wantError("65535 materials")
}

func TestAnEmptyThreadSettingsFileAtTheStartIsClassic(t *testing.T) {
	r := newRig(t)
	r.must(r.open("", Options{ThreadSettings: r.write("ThreadSettings.txt", "")}))
	want(t, "skip", r.Sim().Settings().Threads.Collisions.Skip, 5)
}

func TestASaveWarnsOfHooksThatNothingCalls(t *testing.T) {
	r := open(t, "", Options{})
	r.save("function on_colision() end\nlocal function update() end\nfunction on_init() end\nworld = { size = 3 }")
	for _, warning := range []string{
		"main.lua:4: this replaces the function world",
		`main.lua:1: on_colision is not a hook, so nothing calls it; did you mean "on_collision"?`, "main.lua:2: update is local", `did you mean "init"?`,
	} {
		want(t, warning, strings.Contains(r.errors.String(), warning), true)
	}
}
