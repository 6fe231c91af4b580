package scenario

import (
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/scripting/scenario/catalog"
)

func TestFieldAcceptance(t *testing.T) {
	for _, name := range []string{"lammps_dump", "extended_xyz", "one_layer"} {
		source, err := catalog.Find("testdata/acceptance/fault_" + name + "_test.lua")
		want(t, name, err, nil)
		s, err := Open(Options{Source: source, Frames: 1})
		want(t, name, err, nil)
		s.Close()
		want(t, name+" quit", s.Quit(), true)
	}
}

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

func TestFlatAcceptance(t *testing.T) {
	source, err := catalog.Find("testdata/acceptance/scene_flat_test.lua")
	want(t, "Find", err, nil)
	s, err := Open(Options{Source: source, Frames: 10000})
	want(t, "Open", err, nil)
	defer s.Close()
	want(t, "Run", s.Run(t.Context()), nil)
	want(t, "quit", s.Quit(), true)
}

func TestAReloadRelabelsBodiesInPlace(t *testing.T) {
	r := open(t, `spawn { label = "a" } field { count = 1 }`, Options{})
	r.save(`spawn { glow = true } field { count = 1, label = "b" }`)
	r.wantIDs(1, 2)
	f := r.drawn()
	want(t, "glow", f.Bodies[0].Glow && !f.Bodies[1].Glow, true)
	want(t, "labels", [1]frame.Label(f.Labels), [1]frame.Label{{Body: 1, Text: "b"}})
}
