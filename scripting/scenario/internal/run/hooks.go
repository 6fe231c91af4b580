package run

import (
	"slices"
	"strings"

	"rubble/engine/field"
	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/link"
	"rubble/scripting/api/wall"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/load"
)

// This file implements api.Run, through which hooks act on the run.

const (
	mostHUDLines   = 64
	mostHistograms = 32
	mostOutcomes   = 32
)

func (r *Run) Spawn(call api.SpawnCall) (world.ID, error) {
	if err := r.checkRoomFor(1); err != nil {
		return 0, err
	}
	id, err := r.host.Sim.Add(call.Body)
	if err != nil {
		return 0, err
	}
	r.origins.add(id, 1, call.Site)
	return id, load.GiveAttributes(r.host.Sim, id, call.Attributes, nil, 0)
}

func (r *Run) Link(call link.Call) (world.LinkID, error) {
	if err := load.CheckLinks(r.host.Sim.Internals().LinksHeld() + 1); err != nil {
		return 0, err
	}
	return r.host.Sim.AddLink(call.Link)
}

func (r *Run) Wall(call wall.Call) (id world.WallID, err error) {
	if call.Wall.Shape, err = call.Build(); err != nil {
		return 0, err
	}
	if err := load.CheckRoomForWall(r.host.Sim, call.Wall.Shape); err != nil {
		return 0, err
	}
	return r.host.Sim.AddWall(call.Wall)
}

func (r *Run) Space() world.Space { return r.host.Sim.Space() }

func (r *Run) Field(call api.FieldCall) error {
	bodies, err := r.layOut(&call)
	if err != nil {
		return err
	}
	if err := r.checkRoomFor(bodies.Len()); err != nil {
		return err
	}
	r.origins.add(r.host.Sim.NextID(), bodies.Len(), call.Site)
	return r.add(bodies, call.Labels)
}

func (r *Run) layOut(call *api.FieldCall) (load.Batch, error) {
	if call.File != nil {
		return load.ReadField(call.File)
	}
	if err := r.checkRoomFor(call.Spec.Count); err != nil {
		return nil, err
	}
	simulation := r.host.Sim
	obstacles := field.Obstacles{Touch: simulation.Internals().Touches}
	if !load.SearchPays(call.Spec.Count, simulation.Len(), r.fields) {
		obstacles = field.Obstacles{List: make([]field.Obstacle, 0, simulation.Len())}
		for body := range simulation.All() {
			obstacles.List = append(obstacles.List, field.Obstacle{Pos: body.Pos, Radius: body.Radius})
		}
	}
	obstacles = load.AndWalls(obstacles, load.LayOut(simulation.Walls(), simulation.Space()))
	r.fields++
	seed := load.Stream{Spec: call.Spec, Copy: r.fieldCopies[call.Spec]}.Seed(r.InForce.Seed(), simulation.Frame()+1)
	r.fieldCopies[call.Spec]++
	return load.PlaceField(r.Script.Stopped, call, call.Orbit, simulation.Space(), obstacles, seed)
}

func (r *Run) checkRoomFor(more int) error {
	return load.CheckRoom(r.host.Sim.Len()+more, r.host.MostBodies)
}

func (r *Run) add(bodies load.Batch, labels api.Labels) error {
	if r.host.Adding != nil {
		r.host.Adding(bodies.Len())
	}
	if table, isTable := bodies.(*load.Table); isTable {
		for _, notice := range table.Notices(r.host.Sim.Space()) {
			r.host.WarnOnce(notice)
		}
	}
	r.host.Sim.Reserve(bodies.Len())
	for i := range bodies.Len() {
		body := bodies.Body(i)
		labels.Apply(&body)
		id, err := r.host.Sim.Add(body)
		if err == nil {
			err = load.GiveAttributes(r.host.Sim, id, labels.Attributes, bodies, i)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) Plot(call api.PlotCall) error {
	err := r.Plots.Set(call.Name, call.Value)
	if err == nil && r.host.Curves {
		r.Charts.Plotted(call)
	}
	return err
}

func (r *Run) DrawFigure(figure api.Figure) error { return r.Sketch.AddFigure(figure) }
func (r *Run) DrawText(text api.Text) error       { return r.Sketch.AddText(text) }

func (r *Run) HUD(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if len(r.hud) == mostHUDLines {
			return
		}
		r.hud = append(r.hud, strings.ToValidUTF8(line[:min(len(line), display.LongestLine)], "?"))
	}
}

func (r *Run) Histogram(h frame.Histogram) error {
	at := slices.IndexFunc(r.Charts.Histograms, func(known frame.Histogram) bool { return known.Name == h.Name })
	return load.Put(&r.Charts.Histograms, h, at, mostHistograms, "histograms", "name")
}

func (r *Run) Outcome(outcome frame.Outcome) error {
	at := slices.IndexFunc(r.Outcomes, func(known frame.Outcome) bool { return known.Label == outcome.Label })
	return load.Put(&r.Outcomes, outcome, at, mostOutcomes, "outcomes", "label")
}

func (r *Run) Conclude() { r.concluded, r.Quitting = true, r.Quitting || !r.host.Window }

func (r *Run) Caveat(text string) error       { return r.Caveats.Add(text) }
func (r *Run) NameMaterial(name string) error { return r.materials.Add(name, nil) }
func (r *Run) Stats() api.Stats               { return r.host.Machine.Stats(r.Measure()) }
func (r *Run) Notice(text string)             { r.host.WarnOnce(text) }
func (r *Run) Quit()                          { r.Quitting = true }
func (r *Run) Restart()                       { r.Restarting = true }
func (r *Run) Rewind(asked *api.Rewind)       { r.Rewinding = asked }
