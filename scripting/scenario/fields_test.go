package scenario

import (
	"strings"
	"testing"

	"rubble/engine/frame"
)

func TestATablesNoticesAreGivenOnce(t *testing.T) {
	r := newRig(t)
	r.write("empty.csv", "x,y,z\n")
	r.write("far.csv", "x,y,z\n60,0,0\n")
	r.must(r.open(`field { file = "empty.csv" } function update() field { file = "far.csv" } end`, Options{}))
	r.step(2)
	r.send(frame.Restart{})
	r.step(1)
	want(t, "notices of no rows", strings.Count(r.errors.String(), "empty.csv:1: the table has no rows"), 1)
	want(t, "notices of the box", strings.Count(r.errors.String(), "far.csv: some bodies lie outside"), 1)
}

func TestOtherColumnsMakeAFieldAnew(t *testing.T) {
	r := newRig(t)
	r.write("a.csv", "a,b\n1,2\n")
	r.must(r.open(`field { file = "a.csv", columns = { x = "a" } }`, Options{Watch: true}))
	r.save(`field { file = "a.csv", columns = { x = "a" }, color = "red" }`)
	r.wantIDs(1)
	r.save(`field { file = "a.csv", columns = { x = "b" } }`)
	want(t, "x", r.bodies()[0].Pos.X, 2)
}

func TestAReloadRelabelsBodiesInPlace(t *testing.T) {
	r := open(t, `spawn { label = "a" } field { count = 1 }`, Options{})
	r.save(`spawn { glow = true } field { count = 1, label = "b" }`)
	r.wantIDs(1, 2)
	f := r.drawn()
	want(t, "glow", f.Bodies[0].Glow && !f.Bodies[1].Glow, true)
	want(t, "labels", [1]frame.Label(f.Labels), [1]frame.Label{{Body: 1, Text: "b"}})
}
