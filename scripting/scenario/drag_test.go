package scenario

import (
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestADraggedBodyFollowsThePointerAndKnocksOthersAside(t *testing.T) {
	r := open(t, `world { size = 20, gravity = { 0, -1, 0 } } spawn { tag = "rock", data = { fuel = 3 } } spawn { pos = { 2, 0, 0 } }`, pictured)
	r.send(frame.Grab{Body: 1}, frame.Drag{To: world.Vec3{X: 5}})
	r.step(5)
	want(t, "the other was hit", r.Sim().Stats().Collisions > 0, true)
	r.send(frame.Drag{To: world.Vec3{Y: 500}})
	r.step(60)
	held := r.drawn().Selected
	want(t, "it hangs under the lid", held.Pos.Sub(world.Vec3{Y: 9.5}).Length() < 1e-3, true)
	want(t, "details", held.Tag+held.Data, "rock{ fuel = 3 }")
	want(t, "grabbed", held.Grabbed, true)

	r.send(frame.SetTimeScale{Scale: 0.25}, frame.Throw{Velocity: world.Vec3{Z: 2}})
	want(t, "it keeps up with the pointer in slow motion", r.drawn().Selected.Vel, world.Vec3{Z: 8})
	want(t, "grabbed", r.drawn().Selected.Grabbed, false)
}

func TestAClickOrAPauseLeavesTheVelocityAlone(t *testing.T) {
	r := open(t, `spawn { vel = { 1, 0, 0 } } function on_key() for b in bodies() do b:remove() end end`, pictured)
	r.send(frame.Grab{Body: 1})
	r.step(3)
	r.send(frame.Throw{})
	want(t, "after a click", r.bodies()[0].Vel, world.Vec3{X: 1})
	r.send(frame.TogglePause{}, frame.Grab{Body: 1}, frame.Drag{To: world.Vec3{Y: 4}}, frame.Throw{})
	want(t, "moved in a pause", [2]world.Vec3{r.bodies()[0].Pos, r.bodies()[0].Vel}, [2]world.Vec3{{Y: 4}, {X: 1}})

	r.send(frame.TogglePause{}, frame.Grab{Body: 1}, frame.Key{Name: "x", Down: true}, frame.Drag{})
	r.step(1)
	r.send(frame.Throw{}, frame.Grab{Body: 99})
	want(t, "once it is removed", r.drawn().Selected, frame.Selection{})
	want(t, "notices", len(r.drawn().Notices), 0)
}

func TestFollowingABody(t *testing.T) {
	r := open(t, `world { dt = 1 } spawn { vel = { 1, 0, 0 } }`, pictured)
	edits := r.drawn().CameraEdits
	r.send(frame.Select{Body: 1}, frame.Follow{Body: 1})
	r.step(2)
	f := r.drawn()
	want(t, "target", f.Camera.Target, world.Vec3{X: 2})
	want(t, "the window is told", f.Selected.Followed && f.CameraEdits > edits, true)
	r.send(frame.Follow{})
	r.step(2)
	want(t, "target once let go", r.drawn().Camera.Target, world.Vec3{X: 2})
}

func TestSlowMotionOnlyChangesThePace(t *testing.T) {
	const script = `world { size = 10, dt = 0.01 } field { count = 100, dispersion = 9 }`
	slow, fast := open(t, script, Options{RealTime: true}), open(t, script, Options{})
	slow.send(frame.SetTimeScale{Scale: 0.25}, frame.SetTimeScale{Scale: -1})
	want(t, "period", slow.period(), 40*time.Millisecond)
	slow.step(20)
	fast.step(20)
	want(t, "hash", slow.Sim().Hash(), fast.Sim().Hash())
	slow.send(frame.SetTimeScale{Scale: 1e-9})
	want(t, "the slowest", slow.drawn().TimeScale, frame.SlowestTime)
}

func TestCommandsReplayFromJSON(t *testing.T) {
	const script = `param("n", 50) world { size = 10 } field { count = params.n, dispersion = 3 }`
	live, replay, untouched := open(t, script, pictured), open(t, script, Options{}), open(t, script, Options{})
	for _, command := range []frame.Command{
		frame.SetControl{Name: "n", Value: "60"}, frame.SetControl{Name: "response.restitution", Value: "0.5"},
		frame.Evaluate{Line: "spawn { vel = { math.random(), 0, 0 } }"}, frame.SetTimeScale{Scale: 0.5}, frame.Grab{Body: 70},
		frame.Drag{To: world.Vec3{X: 1.0 / 3}}, frame.Throw{Velocity: world.Vec3{Y: 7}}, frame.ResetControl{Name: "response.restitution"},
	} {
		text, err := json.Marshal(command)
		live.must(err)
		read := reflect.New(reflect.TypeOf(command))
		live.must(json.Unmarshal(text, read.Interface()))
		live.send(command)
		replay.send(read.Elem().Interface().(frame.Command))
		for _, r := range []*rig{live, replay, untouched} {
			r.step(3)
		}
		want(t, "the replay's hash", replay.Sim().Hash(), live.Sim().Hash())
		want(t, "it differs from a run without input", untouched.Sim().Hash() != live.Sim().Hash(), true)
	}
}
