package clone_test

import (
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/body"
	"rubble/scripting/api/clone"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

// stage adds bodies straight to a simulation.
type stage struct{ *sim.Sim }

func (s stage) Spawn(call body.SpawnCall) (world.ID, error) { return s.Add(call.Body) }

func (stage) NameMaterial(string) error { return nil }

// open makes a Lua state that has vec3 and spawn, and nothing else of a scenario.
func open(t *testing.T, simulation *sim.Sim) (clone.Target, func(source string) lua.LValue) {
	b := &bind.Binder{Sandbox: sandbox.New(sandbox.Options{})}
	t.Cleanup(b.Sandbox.Close)
	L, vectors := b.Sandbox.L, vec3.Open(b)
	bodies := body.Open(b, vectors, simulation, stage{simulation})
	L.SetGlobal("vec3", b.Function(&vec3.Entries[0], vectors.Make))
	L.SetGlobal("spawn", b.Function(&body.SpawnEntries[0], bodies.Spawn))
	run := func(source string) lua.LValue {
		t.Helper()
		chunk, err := b.Sandbox.Compile("test.lua", source)
		if err != nil {
			t.Fatal(err)
		}
		result, err := b.Sandbox.Call(chunk)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	return clone.Target{State: L, Vectors: vectors, Hits: body.OpenHits(b, vectors, nil), Bodies: bodies}, run
}

func TestValuesPassBetweenStatesThatAreNotScenarios(t *testing.T) {
	simulation, err := sim.New(world.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	defer simulation.Close()
	source, inSource := open(t, simulation)
	target, inTarget := open(t, simulation)
	value := inSource(`
		t = { v = vec3(1, 2, 3), living = spawn { data = { 7 } }, gone = spawn { mass = 5, data = { 8 } }, f = print }
		t.self, t.alias = t, t.living.data
		t.gone:remove()
		return t`)

	copier := clone.New(target, map[lua.LValue]lua.LValue{})
	target.State.SetGlobal("t", copier.Copy(value, "t"))
	copier.CopyData(source.Bodies)
	want := []string{"t.f is a function, which cannot outlive a reload; it was dropped"}
	if got := copier.Finish(clone.Classes{}, nil); !slices.Equal(got, want) {
		t.Errorf("warnings are %q, want %q", got, want)
	}
	inTarget(`
		assert(t.self == t and t.alias == t.living.data and t.alias[1] == 7 and t.f == nil)
		assert(t.v + t.v == vec3(2, 4, 6))
		assert(not t.gone.alive and t.gone.mass == 5 and t.gone.data[1] == 8)
		t.living.mass, t.alias[1] = 3, 0`)
	inSource(`assert(t.living.mass == 3, "the body is shared") assert(t.alias[1] == 7, "the table is a copy")`)
}
