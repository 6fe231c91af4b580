package scenario

import (
	"errors"
	"math"
	"strings"
	"testing"

	"rubble/engine/frame"
)

func TestPluginsRunInOrderWithTheirOwnParamsAndGlobals(t *testing.T) {
	r := newRig(t)
	r.write("echo.lua", `return function(options, name)
		param("n", options.n)
		mine = name
		return { update = function() print(mine, params.n, params.outer) end, answer = 42 }
	end`)
	r.must(r.open(`param("n", 0) param("outer", 7) assert(use("echo", { n = 1 }).answer == 42) use("echo", { n = 2 })
		function update() print(mine, params.n, params.echo2.n) end`, Options{Watch: true, Set: map[string]string{"echo.n": "5"}}))
	r.set("echo2.n", "6")
	r.step(1)
	r.wantPrinted("echo 5 7 echo2 6 7 nil 0 6")
	want(t, "reloads", r.stage.Run.Reloads, 0)
}

func TestAFileWinsOverABuiltInPluginUnlessItIsTheScenario(t *testing.T) {
	r := newRig(t)
	r.write("drag.lua", `return function() print("mine") use("drag") end`)
	r.must(r.open(`use("drag")`, Options{}))
	r.wantPrinted("mine")
	want(t, "the built-in one that it wraps", r.Params()[0].Name, "drag2.linear")
}

func TestErrorsNameThePlugin(t *testing.T) {
	for plugin, message := range map[string]string{
		"return function(":                                                    "p.lua:1: ",
		"local x = 1\nreturn {}\n":                                            "p.lua:2: plugin p: the file returns {}",
		"return function() return 1 end":                                      "p.lua:1: plugin p: its function returns 1",
		"return function()\nworld { sise = 1 } end":                           `p.lua:2: plugin p: world has no key "sise"`,
		"return function() return {\nupdat = function() end } end":            `p.lua:2: plugin p: updat is not a hook; did you mean "update"?`,
		"return function() return { update = 1 } end":                         "p.lua:1: plugin p: its hook update is 1",
		"function update() end return function() end":                         "p.lua:1: plugin p: nothing calls its global update",
		"return function() use('p') end":                                      "in a circle",
		"return function() return { init = function()\nerror('no') end } end": "p.lua:2: plugin p: no",
	} {
		r := newRig(t)
		r.write("p.lua", plugin)
		wantFailure(t, r.open(`use("p")`, Options{}), message)
	}
}

func TestAGraderFromElsewhereIsWatchedAndKeepsItsOwnFiles(t *testing.T) {
	teacher, r := newRig(t), newRig(t)
	grader := func(word string) string {
		return teacher.write("grader.lua", `local mark = require("mark")
			return function() return { update = function() hud("`+word+` " .. mark() .. answer) end } end`)
	}
	teacher.write("mark.lua", `return function() return stats().bodies end`)
	r.write("mark.lua", `error("the student's")`)
	r.write("own.lua", `return function() return { update = function() hud("own 1") end } end`)
	w := openWindow(r, `use("own") spawn {} answer, stats = "!", nil`, Options{Use: []string{grader("first")}})
	w.untilHUD("first 1!")
	grader("second")
	w.untilHUD("second 1!")
	teacher.write("mark.lua", `return function() return "A" end`)
	w.untilHUD("second A!")
	r.write("own.lua", `return function() return { update = function() hud("own 2") end } end`)
	f := w.untilHUD("own 2")
	want(t, "the same body", f.Bodies[0].ID, 1)
	teacher.write("grader.lua", "return {")
	w.until("the error", func(f *frame.Frame) bool { return strings.Contains(f.Error, "grader.lua:1:") })
}

func TestUseFlag(t *testing.T) {
	r := open(t, `use("drag")`, Options{Use: []string{"drag", "thermostat"}, Set: map[string]string{"thermostat.time": "3"}})
	want(t, "params, with drag's once", len(r.Params()), 5)
	want(t, "--set", r.stage.Loader.Tuning.Params["thermostat.time"].Value.Number, 3)
	err := newRig(t).open("", Options{Use: []string{"darg"}})
	wantFailure(t, err, `did you mean "drag"?`)
	_, isMisuse := errors.AsType[*UsageError](err)
	want(t, "misuse", isMisuse, true)
}

func TestConservationPlotsDrift(t *testing.T) {
	const pair = `spawn { pos = { -2, 0, 0 }, vel = { 4, 0, 0 } } spawn {} `
	for _, test := range []struct {
		script           string
		energy, momentum float64
	}{
		{pair, 0, 0},
		{pair + `response { restitution = 0 }`, -0.5, 0},
		{`world { gravity = { 0, -1, 0 } } spawn { mass = 3 }`, 0, 1},
		{`spawn { mass = 100, attracts = true } spawn { pos = { 6, 0, 0 }, vel = { 0, 0, 2.5 } }`, 0, 0.0867}, // a pull of about 2.2 is not returned; the scale is 25
		{`world { self_gravity = true, G = 9 } spawn {} spawn { pos = { 6, 0, 0 }, vel = { 0, 0, 1 } }`, 0, 0},
	} {
		r := open(t, test.script, Options{Use: []string{"conservation"}})
		r.step(30)
		r.save(test.script)
		r.step(30)
		r.wantError("")
		plots := r.Plots()
		if len(plots) != 2 || math.Abs(plots["energy_drift"]-test.energy) > 1e-4 || math.Abs(plots["momentum_drift"]-test.momentum) > 1e-4 {
			t.Errorf("%s: %v", test.script, plots)
		}
	}
}

func TestAnEmitterCarriesOnThroughAReload(t *testing.T) {
	const script = `use("emitter", { rate = 60, limit = 5 })`
	r := open(t, script, Options{})
	r.step(4)
	r.save(script)
	r.step(3)
	r.wantIDs(3, 4, 5, 6, 7)
	want(t, "warnings", r.errors.String(), "")
}
