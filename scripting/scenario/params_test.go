package scenario

import (
	"errors"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestOnlyAParamThatTheTopLevelReadReloads(t *testing.T) {
	r := open(t, `param("count", 1) param("word", "a") field { count = params.count } function update() print(params.word) end`, Options{Pictured: true})
	r.set("word", "b")
	r.step(1)
	want(t, "reloads", r.stage.Run.Reloads, 0)

	r.try("broken(")
	r.send(frame.SetControl{Name: "count", Value: "2"}, frame.SetControl{Name: "count", Value: "3"})
	r.step(1)
	want(t, "reloads", r.stage.Run.Reloads, 1)
	want(t, "bodies, from the last good sources", r.Sim().Len(), 3)
	r.wantError("main.lua:1:")
	r.wantPrinted("b b")

	r.set("count", "2.5")
	r.wantNotice("whole number")
	want(t, "count after a failed reload", r.Params()[0].Value.Number, 3)
	r.set("cuont", "1")
	r.wantNotice(`did you mean "count"?`)
}

func TestTunedValuesSurvive(t *testing.T) {
	r := open(t, `param("e", 1, { max = 10 })`, Options{Set: map[string]string{"e": "8"}})
	for _, step := range []struct {
		what, script string
		value        float64
	}{
		{"a save", `param("e", 1, { max = 10 }) -- saved`, 8},
		{"a narrower range", `param("e", 1, { max = 5 })`, 5},
		{"a new default", `param("e", 2, { max = 5 })`, 2},
	} {
		r.save(step.script)
		want(t, step.what, r.Params()[0].Value.Number, step.value)
	}
	r.set("e", "3")
	r.send(frame.Restart{})
	want(t, "a restart", r.Params()[0].Value.String(), "3")
	r.save(`param("e", 2, { choices = { 1, 2 } })`)
	want(t, "choices that leave it out", r.Params()[0].Value.Number, 2)
}

func TestWrongFlagsAreUsageErrors(t *testing.T) {
	const script = `param("e", 1, { min = 0, max = 1 }) param("shape", "box", { choices = { "box", "ring" } }) param("on", true)`
	set := func(name, value string) Options { return Options{Set: map[string]string{name: value}, Watch: true} }
	for text, options := range map[string]Options{
		`e is "2"; it must be a number from 0 to 1`: set("e", "2"),
		`e is "nan"`:             set("e", "nan"),
		`did you mean "ring"?`:   set("shape", "rign"),
		`did you mean "shape"?`:  set("shpe", "box"),
		"true or false":          set("on", "maybe"),
		`did you mean "async"?`:  {Mode: "asnyc"},
		`--sync is "lock"`:       {Sync: world.Sync("lock")},
		"--workers is -1; it mu": {Workers: -1},
	} {
		err := newRig(t).open(script, options)
		wantFailure(t, err, text)
		_, isMisuse := errors.AsType[*UsageError](err)
		want(t, text, isMisuse, true)
	}
}

func TestTheSeedFlagReachesTheTopLevel(t *testing.T) {
	const script = ` print(world().seed, math.random(1e9)) field { count = 5 }`
	seed := int64(9)
	flagged, declared := open(t, `world { seed = 2 }`+script, Options{Seed: &seed}), open(t, `world { seed = 9 }`+script, Options{})
	want(t, "hash", flagged.Sim().Hash(), declared.Sim().Hash())
	flagged.console.Reset()
	flagged.save(`world { seed = 2 }` + script)
	want(t, "prints", flagged.console.String(), declared.console.String())
}
