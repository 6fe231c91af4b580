package scenario

import (
	"fmt"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func dragAt(phase string, x float64) frame.Command {
	return frame.ScriptDrag{Phase: phase, From: world.Vec3{X: x}, Dir: world.Vec3{Z: -1}}
}

func TestKeysAndThePointerAreKnownThroughReloadsAndRestarts(t *testing.T) {
	const script = `function update() local from, _, down = pointer() print(key_down("a"), from.x, down) end`
	r := open(t, script, pictured)
	want(t, "wanted before it is asked for", r.drawn().Input.Pointer, false)
	r.send(frame.Key{Name: "a", Down: true}, frame.Pointer{From: world.Vec3{X: 3}, Down: true})
	r.step(1)
	r.save(script)
	want(t, "wanted", r.drawn().Input.Pointer, true)
	r.send(frame.Restart{})
	r.step(1)
	r.send(frame.Key{Name: "a"}, frame.Pointer{From: world.Vec3{X: 4}})
	r.step(1)
	r.wantPrinted("true 3 true true 3 true false 4 false")
}

func TestADragIsHeardWholeOrNotAtAll(t *testing.T) {
	const script = `input { take = { "drag" } } function on_drag(phase, from) print(phase) assert(from.x < 9) end`
	r := open(t, script, pictured)
	r.send(dragAt("start", 0), frame.Restart{}, dragAt("move", 0), dragAt("end", 0))
	r.wantPrinted("start")
	r.send(dragAt("start", 0), dragAt("move", 9), dragAt("move", 0), dragAt("end", 0))
	r.wantPrinted("start move")
	r.save(script)
	r.wantPrinted("end")
}

func TestWhatIsTakenGoesWithItsDeclaration(t *testing.T) {
	r := open(t, `input { take = { "space", "space", "drag" } }`, pictured)
	want(t, "declared", fmt.Sprint(r.drawn().Input.Taken), "[space drag]")
	r.save(`function on_key() input { take = { "tab" } } end`)
	want(t, "deleted", len(r.drawn().Input.Taken), 0)
	r.send(frame.Key{Name: "a", Down: true})
	r.save(`spawn {}`)
	want(t, "taken by a hook", fmt.Sprint(r.drawn().Input.Taken), "[tab]")
}

func TestSetInEveryReloadDoesNotHoldUpTheRun(t *testing.T) {
	r := open(t, `param("n", 1) world { size = 10 * params.n }
		function on_reload() set("n", params.n + 1) end
		function init() set("n", 2) end`, pictured)
	r.step(3)
	want(t, "size", r.Sim().Settings().Space.Size.X, 50)
}

func TestNewInputReplays(t *testing.T) {
	s := record(t, `param("kick", 1) world { gravity = { 0, -params.kick, 0 } } local ball = spawn {}
		function on_drag(phase, from) ball:push(from) set("kick", from.x) end
		function update()
			local from, _, down = pointer()
			if key_down("up") and down then ball:push(from) end
		end`)
	s.then(2, frame.Key{Name: "up", Down: true}, frame.Pointer{From: world.Vec3{Y: 1}, Down: true})
	s.then(2, dragAt("start", 2), dragAt("move", 3))
	s.then(2, dragAt("end", 4), frame.EditBody{Body: 1, Field: "mass", Value: "7"})
	want(t, "speed", s.bodies()[0].Vel.X, 15)
	s.wantSameReplay(s.end())
}
