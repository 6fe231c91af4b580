package load

import (
	"slices"
	"strings"
	"testing"

	"rubble/engine/sim"
	"rubble/scripting/api/wall"
)

// The walls share one shape, so five million triangles take no memory.
func TestWallsHaveALimitOfTriangles(t *testing.T) {
	const each, fitting = 5000, mostPieces / 5000
	settings := sim.DefaultSettings()
	settings.Threads.Mode = sim.Inline
	simulation, err := sim.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	defer simulation.Close()
	mesh, err := sim.Mesh(slices.Repeat([]sim.Triangle{{{}, {X: 1}, {Y: 1}}}, each))
	if err != nil {
		t.Fatal(err)
	}
	declare := func(count int, running []wallCall) (*Result, error) {
		d := &draft{loader: &Loader{Sim: simulation}, result: &Result{walls: newWallPlan(running)}}
		for range count {
			if _, err := d.Wall(wall.Call{Build: func() (*sim.Shape, error) { return mesh, nil }}); err != nil {
				return nil, err
			}
		}
		return d.result, nil
	}
	refused := func(what string, err error) {
		if err == nil || !strings.Contains(err.Error(), "5005000 triangles, and the limit is 5000000") {
			t.Errorf("one wall too many %s gives the error %v", what, err)
		}
	}

	_, err = declare(fitting+1, nil)
	refused("at the top level", err)
	full, err := declare(fitting, nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := full.UpdateWalls(simulation); err != nil {
		t.Fatal(err)
	}
	refused("in a hook", CheckRoomForWall(simulation, mesh))
	_, err = declare(fitting+1, full.walls.calls)
	refused("after a reload that keeps the others", err)
}
