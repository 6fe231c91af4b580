package scenario

import (
	"slices"
	"testing"

	"rubble/engine/world"
)

func TestUnchangedCallsKeepTheirBodies(t *testing.T) {
	r := open(t, `field { count = 3, dispersion = 1 } spawn { vel = { 1, 0, 0 } }
		function init() spawn { pos = { 0, 9, 0 } } end`, Options{})
	r.step(5)
	before := r.Sim().Hash()
	r.save(`local b = spawn { vel = vec3(1, 0, 0), mass = 1 }

		field { dispersion = 1, count = 3, radius = 0.5 }
		print(b.id, b.pos.x)
		function init() error("not again") end
		function on_reload() print(b.pos.x > 0, stats().frame, stats().reloads) end`)
	want(t, "hash", r.Sim().Hash(), before)
	r.wantPrinted("4 0 true 5 1")
}

func TestChangedCallsMakeTheirBodiesAnew(t *testing.T) {
	r := open(t, `field { count = 2 } spawn { data = { hp = 1, n = 2 } } field { count = 1 } state.gone = spawn { mass = 7 }`, Options{})
	r.save(`field { count = 2, radius = 1 } spawn { data = { n = 2, hp = 1 } }
		function on_reload() print(state.gone.alive, state.gone.mass) end`)
	r.wantIDs(3, 6, 7)
	r.wantPrinted("false 7")
	r.save(`field { count = 2, radius = 1 } spawn { data = { n = 2, hp = 5 } }`)
	r.wantIDs(6, 7, 8)
}

func TestEveryArgumentCounts(t *testing.T) {
	for call, arguments := range map[string][]string{
		"spawn {": {"pos = {1,0,0}", "vel = {1,0,0}", "spin = {1,0,0}", "radius = 1", "mass = 2", "fixed = true", "attracts = true", "data = 1"},
		"field { count = 1,": {
			"count = 2", "shape = 'sphere'", "center = {1,0,0}", "size = 9", "inner = 1", "radius = {0.5, 1}", "mass = 2", "density = 1",
			"dispersion = 1", "velocity = {1,0,0}", "spin = 1", "orbit = sun",
		},
	} {
		const sun = "local sun = spawn { pos = { 0, 9, 0 }, attracts = true } "
		r := open(t, sun, Options{})
		for _, argument := range arguments {
			r.save(sun + call + "}")
			before := r.ids()[1]
			r.save(sun + call + argument + "}")
			want(t, call+argument+"} is made anew", r.ids()[1] > before, true)
		}
	}
}

func TestDuplicatesMatchInOrder(t *testing.T) {
	r := open(t, `for i = 1, 3 do spawn {} end`, Options{})
	r.save(`print(spawn {}.id, spawn {}.id)`)
	r.wantPrinted("1 2")
	r.wantIDs(1, 2)
}

func TestARemovedSpawnStaysRemoved(t *testing.T) {
	const script = `local b = spawn { data = { 1 } }
		print(state.b == nil or state.b == b, b.alive)
		function init() state.b, b.mass, b.data[1] = b, 3, 2 b:remove() end
		function on_reload() print(b.mass, b.data[1]) end`
	r := open(t, script, Options{})
	r.save(script)
	r.save(script)
	r.wantIDs()
	r.wantPrinted("true true true false 3 2 true false 3 2")
}

func TestLabelsChangeInPlace(t *testing.T) {
	r := open(t, `field { count = 2, color = "red" } spawn { tag = "a" } function init() bodies()().tag = "mine" end`, Options{})
	r.save(`field { count = 2, color = "blue", material = "ice" } spawn { tag = "b" }`)
	r.wantIDs(1, 2, 3)
	first := r.bodies()[0]
	want(t, "color", first.Color, world.Color{B: 255, A: 255})
	want(t, "labels", first.Material+first.Tag+r.bodies()[2].Tag, "icemineb")
}

func TestAnUnchangedFieldIsNotTakenByOneOfAnotherColor(t *testing.T) {
	r := open(t, `field { count = 2, tag = "old" }`, Options{})
	r.save(`field { count = 2, tag = "new" } print(spawn {}.id) field { count = 2, tag = "old" }`)
	r.wantPrinted("3")
	var tags []string
	for _, body := range r.bodies() {
		tags = append(tags, body.Tag)
	}
	want(t, "tags", slices.Equal(tags, []string{"old", "old", "", "new", "new"}), true)
}

func TestEachFieldHasItsOwnStream(t *testing.T) {
	velocities := func(script string, options Options) []world.Vec3 {
		var all []world.Vec3
		for _, body := range open(t, script, options).bodies() {
			all = append(all, body.Vel)
		}
		return all
	}
	const call = ` field { count = 2, dispersion = 1 }`
	alone, seed := velocities(call, Options{})[0], int64(2)
	want(t, "with labels", velocities(`field { count = 2, dispersion = 1, color = "red", tag = "t", material = "m" }`, Options{})[0], alone)
	want(t, "after other calls", velocities(`math.random() field { count = 1 }`+call, Options{})[1], alone)
	want(t, "its twin differs", velocities(call+call, Options{})[2] != alone, true)
	want(t, "another seed differs", velocities(call, Options{Seed: &seed})[0] != alone, true)
	inHook := velocities(`function init()`+call+call+` end`, Options{})
	want(t, "twins in a hook differ", inHook[0] != inHook[2], true)

	r := open(t, call, Options{})
	r.save(call + call)
	want(t, "a twin added by a save", r.bodies()[2].Vel, velocities(call+call, Options{})[2])
}

func TestANewFieldTakesTheRoomOfTheOneItReplaces(t *testing.T) {
	r := open(t, `world { size = 10 } field { count = 500 }`, Options{})
	r.save(`world { size = 10 } field { count = 501 }`)
	want(t, "bodies", r.Sim().Len(), 501)
}

func TestHandlesOfRemovedBodiesAreLetGo(t *testing.T) {
	r := open(t, `function update() for i = 1, 2000 do spawn { data = {} }:remove() end end`, Options{})
	r.step(5)
	before := liveBytes()
	r.step(25)
	if grown := liveBytes() - before; grown > 2<<20 {
		t.Errorf("50,000 removed bodies hold %d bytes", grown)
	}
}

func TestAnUnchangedSpawnIsNotTakenByOneWithOtherLabels(t *testing.T) {
	r := open(t, `state.old = spawn { tag = "old" } state.other = spawn { tag = "other" }`, Options{})
	r.save(`print("once") local a, b, c = spawn { tag = "renamed" }, spawn { tag = "new" }, spawn { tag = "old" }
		function on_reload() print(a == state.other, b.id, c == state.old, c.tag) end`)
	r.wantPrinted("once true 3 true old")
}
