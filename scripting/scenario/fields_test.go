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
