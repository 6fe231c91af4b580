package scenario

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/sandbox"
)

func TestAWallCanBeReadAndChanged(t *testing.T) {
	r := open(t, `local floor = wall { shape = "plane", pos = { 0, -1, 0 }, tag = "floor", opacity = 0 }
		local lid = wall { shape = "box", size = { 4, 0.2, 4 }, pos = { 0, 9, 0 }, spin = { 0, math.pi, 0 } }
		spawn { vel = { 0, -60, 0 } }
		for w in walls("floor") do print(w == floor, w, w.pos, w.opacity, lid.opacity, w.alive) end
		function on_wall(_, hit)
			print(hit.wall == floor, floor.impulse, ("%.1f"):format(lid.rotation.y))
			print(raycast({ 0, 5, 0 }, { 0, -1, 0 }, { walls = true }), raycast({ 9, 5, 0 }, { 0, -1, 0 }), (raycast({ 1, 5, 0 }, { 0, 1, 0 }, { walls = true })))
			floor.pos, floor.tag = { 0, -3, 0 }, nil
			for w in walls() do wall { shape = "sphere", tag = "new" } w:remove() w:remove() end
			print(floor.alive, floor.pos, floor.tag)
			for w in walls() do print(w.tag) end
		end`, Options{})
	r.wantPrinted("true wall 1 vec3(0, -1, 0) 0 nil true")
	r.step(1)
	r.wantPrinted("true vec3(0, -120, 0) 3.0 body 1 nil wall 2 false vec3(0, -3, 0) nil new new")
}

func TestAReleasedScriptOwnsTheNamesOfWalls(t *testing.T) {
	open(t, `walls = (walls or 0) + 1 wall = wall or "brick" print(walls, wall)`, Options{}).wantPrinted("1 brick")
}

func TestABetweenChangesOnlyWhatItNamesAtAWall(t *testing.T) {
	r := open(t, `response { kind = "ignore", wall_restitution = 0.5 }
		response { between = { "ice", "slope" }, friction = 0 }
		wall { shape = "plane", material = "slope" }
		spawn { pos = { 0, 1, 0 }, vel = { 0, -60, 0 }, material = "ice" }`, Options{})
	r.step(1)
	want(t, "the rebound", r.bodies()[0].Vel.Y, 30)
}

func TestBadWallsAreRefused(t *testing.T) {
	for script, message := range map[string]string{
		`wall {}`:                                                               "main.lua:1: wall: it needs a shape",
		`wall { shape = "cube" }`:                                               `shape is "cube"`,
		`wall { shape = "plane", radius = 1 }`:                                  "a plane has no radius; it takes normal",
		`wall { shape = "plane", normal = vec3() }`:                             "normal is the zero vector",
		`wall { shape = "line", to = vec3() }`:                                  "a line needs from and to",
		`wall { shape = "lathe" }`:                                              "profile must be a list",
		`wall { shape = "lathe", profile = { 1, 2 } }`:                          "profile[1] is 1; it must be two numbers",
		`wall { shape = "lathe", profile = { { 1, 2 }, { -1, 0 } } }`:           "point 2 of the profile",
		`wall { shape = "mesh", points = { vec3() }, faces = { { 1, 1, 2 } } }`: "a corner of faces[1] is 2",
		`wall { shape = "mesh", file = "none.obj" }`:                            `"none.obj"`,
		`wall { shape = "mesh", file = "cut.stl" }`:                             "cut.stl:2: a vertex needs 3 numbers",
		`wall { shape = "mesh" }`:                                               "either a file, or points and faces",
		`wall { shape = "box" }.pos = vec3()`:                                   "cannot be changed at the top level",
		`function init() wall { shape = "box" }.size = 2 end`:                   "size cannot be changed",
	} {
		r := newRig(t)
		r.write("cut.stl", "solid\nvertex 1 2\n")
		err := r.open(script, Options{})
		if err == nil {
			t.Fatalf("%s was accepted", script)
		}
		wantIn(t, err.Error(), message)
	}
}

func TestAReloadKeepsUnchangedWalls(t *testing.T) {
	const piston = `local piston = wall { shape = "plane", vel = { 0, 60, 0 }, `
	r := open(t, piston+`} local a, b = wall { shape = "sphere" }, wall { shape = "box" }
		function init() state.piston, state.box = piston, b a:remove() wall { shape = "sphere", tag = "hook's" } end`, Options{})
	r.step(2)
	r.save(piston + `tag = "t" } local a = wall { shape = "sphere" } wall { shape = "box", size = 2 }
		function on_reload() print(state.piston == piston, piston.pos.y, piston.tag, a.alive, state.box.alive) end`)
	r.wantPrinted("true 2 t false false")
	var ids []sim.WallID
	for w := range r.Sim().Walls() {
		ids = append(ids, w.ID)
	}
	want(t, "the walls are 1, 4 and 5", slices.Equal(ids, []sim.WallID{1, 4, 5}), true)
}

func TestAFieldKeepsClearOfWalls(t *testing.T) {
	r := open(t, `world { size = 12 } field { count = 100 } wall { shape = "plane" } wall { shape = "sphere", radius = 4 }
		function init() field { count = 50 } end`, Options{})
	for _, b := range r.bodies() {
		if b.Pos.Y < 0.5 || b.Pos.Length() < 4.5 {
			t.Fatalf("a body lies at %v", b.Pos)
		}
	}
}

func TestASavedMeshReloadsAndIsRecorded(t *testing.T) {
	floorAt := func(y float32) string {
		data, _ := binary.Append(append(make([]byte, 80), 1, 0, 0, 0), binary.LittleEndian, [12]float32{0, 0, 0, -9, y, -9, 9, y, -9, 0, y, 9})
		return string(data) + "\x00\x00"
	}
	s := newRecordedRig(t)
	s.write("floor.stl", floorAt(-1))
	s.must(s.begin(`world { gravity = { 0, -10, 0 } } response { wall_restitution = 0 } spawn {} wall { shape = "mesh", file = "floor.stl" }`, Options{}))
	s.then(60)
	s.saveThen(60, "floor.stl", floorAt(-2))
	if y := s.bodies()[0].Pos.Y; y > -1.49 || y < -1.51 {
		t.Errorf("the ball lies at %g", y)
	}
	s.wantSameReplay(s.end())
}

func TestTheHandlesOfWallsCountAsMemoryWhileTheyAreKept(t *testing.T) {
	const making = `function init()
		local kept = {}
		for i = 1, 50000 do
			local w = wall { shape = "sphere" }
			w:remove()
			kept[%s] = w
		end
		%s
	end`
	limited := Options{Limits: sandbox.Limits{Time: time.Minute, Memory: 8 << 20}}
	open(t, fmt.Sprintf(making, "1", ""), limited)
	// A script is measured once the live heap has grown, so start from a true figure, and wait for a collection.
	runtime.GC()
	keeping := fmt.Sprintf(making, "i", `while true do local _ = ("x"):rep(1000) end`)
	wantIn(t, fmt.Sprint(newRig(t).open(keeping, limited)), "memory limit")
}

func TestAHitNamesItsWallAfterAHookHasRemovedThat(t *testing.T) {
	r := open(t, `local floor = wall { shape = "plane", tag = "floor" }
		for x = 1, 2 do spawn { pos = { 2 * x, 1, 0 }, vel = { 0, -60, 0 } } end
		function on_wall(_, hit)
			print(hit.wall == floor, hit.wall.tag)
			floor:remove()
			for _ = 1, 3000 do wall { shape = "sphere" }:remove() end
		end`, Options{})
	r.step(1)
	r.wantPrinted("true floor true floor")
}

func TestTheHourglassKeepsItsSandThroughAReloadInMidTurn(t *testing.T) {
	script := readFile(t, "../../scripts/scenarios/hourglass.lua")
	r := open(t, script, Options{Set: map[string]string{"grains": "100"}})
	r.send(frame.Evaluate{Line: "for grain in bodies() do grain.pos = -grain.pos end"}) // the sand has run out
	r.step(2)
	r.save(script + " -- saved")
	r.step(1)
	r.wantValues("stats().frame, walls()().spin.z > 0", "3 true")

	r.set("throat", "4")
	r.step(2)
	r.wantValues("stats().frame < 3, state.turned_at", "true nil")
}
