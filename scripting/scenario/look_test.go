package scenario

import (
	"testing"

	"rubble/engine/frame"
)

func TestTheLookFollowsSavesAndHooks(t *testing.T) {
	const hook = `function on_key() look { shape = "rocks" } print(look().shape) end `
	r := open(t, hook, Options{})
	wantShape := func(when string, shape frame.Shape) {
		t.Helper()
		var f frame.Frame
		r.Draw(&f)
		want(t, when, f.Look.Shape, shape)
	}
	wantShape("by default", frame.Rocks)
	r.save(hook + `look { shape = "spheres" }`)
	wantShape("declared", frame.Spheres)
	r.save(hook)
	wantShape("deleted", frame.Rocks)
	r.save(hook + `look { shape = "spheres" }`)
	r.send(frame.Key{Name: "w", Down: true})
	r.wantPrinted("rocks")
	r.save(hook + `look { shape = "spheres" } -- the same again`)
	wantShape("changed by a hook", frame.Rocks)
	r.send(frame.Restart{})
	wantShape("restarted", frame.Spheres)
}
