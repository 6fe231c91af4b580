package scenario

import (
	"math"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestTheDefaultCameraFramesTheBodiesFromAbove(t *testing.T) {
	for _, script := range []string{
		`field { count = 200, center = { 30, 0, 0 }, size = 20 }`,
		`world { boundary = "open" } function init() spawn { pos = { 1e6, 0, 0 } } end`,
		`world { size = 1e-6 } camera { fov = 20 } field { count = 50, radius = 1e-8 }`,
	} {
		r := open(t, script, Options{})
		view := r.stage.Run.Camera.Viewpoint()
		want(t, "it looks down", view.Direction.Y < 0, true)
		for _, body := range r.bodies() {
			if angle := math.Acos(min(1, body.Pos.Sub(view.Position).Normalize().Dot(view.Direction))); angle > r.stage.Run.Camera.Fov*math.Pi/360 {
				t.Fatalf("%s: body %d is out of view", script, body.ID)
			}
		}
	}
}

func TestTheCameraFollowsUntilTheBodyGoes(t *testing.T) {
	r := open(t, `camera { follow = spawn { vel = { 60, 0, 0 } }, position = { 0, 0, 9 } }`, Options{})
	edits := r.stage.Run.Camera.Edits
	r.step(2)
	there := camera.Camera{Position: world.Vec3{X: 2, Z: 9}, Target: world.Vec3{X: 2}, Fov: camera.DefaultFov, Follow: 1}
	want(t, "camera", r.stage.Run.Camera.Camera, there)
	want(t, "edits", r.stage.Run.Camera.Edits, edits)
	r.save(`camera { position = { 0, 0, 9 } } function update() print(camera().follow, camera().position.x) end`)
	r.step(1)
	r.wantPrinted("false 2")
}

func TestTheUsersViewOutlivesASaveThatLeavesTheCameraAlone(t *testing.T) {
	r := open(t, `camera { position = { 0, 0, 9 } }`, Options{})
	moved := camera.Camera{Position: world.Vec3{X: 5}, Fov: camera.DefaultFov}
	r.send(frame.MoveCamera{Camera: moved})
	edits := r.stage.Run.Camera.Edits
	r.save(`camera { position = { 0, 0, 9 } } spawn {}`)
	want(t, "camera", r.stage.Run.Camera.Camera == moved && r.stage.Run.Camera.Edits == edits, true)
	r.save(`camera { position = { 0, 0, 8 } } spawn {}`)
	want(t, "camera", r.stage.Run.Camera.Position == world.Vec3{Z: 8} && r.stage.Run.Camera.Edits > edits, true)
}

func TestTheCameraFeedsThePhysics(t *testing.T) {
	for target, hits := range map[string]uint64{"0": 1, "20": 0} {
		r := open(t, `collisions { visible_only = true } camera { position = { 0, 0, 9 }, target = { 0, 0, `+target+` } }
			spawn { pos = { -1.5, 0, 0 }, vel = { 60, 0, 0 } } spawn {}`, Options{})
		r.step(2)
		want(t, "hits", r.Stats().Collisions, hits)
	}
}
