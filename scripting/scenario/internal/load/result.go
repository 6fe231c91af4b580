package load

import (
	"fmt"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/display"
)

// Result is a load that has succeeded, and has yet to take effect.
type Result struct {
	Program
	Plots     Plots
	Charts    display.Charts
	Materials Materials // that the run has not named before
	Caveats   Caveats
	Quit      bool

	Settings  api.Settings // to be in force
	Changes   api.Settings // from the settings in force to those
	Overrides api.Settings // that still hold
	Engine    world.Settings

	calls   []*declared // in order of declaration
	added   []*declared // those with new bodies, in order of their ids
	links   linkPlan
	walls   wallPlan
	dropped []*group // in order of their ids
}

// complete does all that can still fail after the top level has ended.
func (d *draft) complete() (err error) {
	r := d.result
	if err := r.Script.CheckDeclared(r.Declared); err != nil {
		return err
	}
	r.Changes, r.Overrides, r.dropped = d.changes(), d.overrides(true), d.dropped()
	r.Settings = d.base.Settings.With(r.Changes)
	if r.Engine, err = r.Script.Engine(r.Settings); err != nil {
		return err
	}
	r.wallCalls = r.walls.calls
	if err := d.completeLinks(); err != nil {
		return err
	}
	if err := d.place(r.dropped, r.Engine.Space, r.Settings.Seed()); err != nil {
		return err
	}
	for i, g := range r.calls {
		kept := g.group // a copy, so that the placed bodies and the earlier group can be freed
		kept.index = i
		r.groups = append(r.groups, &kept)
	}
	return nil
}

// changes returns what the draft does to the settings in force.
func (d *draft) changes() api.Settings {
	changes := api.Settings{}
	for path, value := range d.base.Settings {
		if d.Fresh || value.Type == api.Function { // a function goes with its Lua state
			changes[path] = d.result.Declared[path]
		}
	}
	for _, declared := range []api.Settings{d.base.Declared, d.result.Declared} {
		for path := range declared {
			if d.Fresh || d.result.Declared[path] != d.base.Declared[path] {
				changes[path] = d.result.Declared[path]
			}
		}
	}
	for path, value := range d.overrides(true) {
		if _, changed := changes[path]; d.Fresh || changed {
			changes[path] = value
		}
	}
	return changes
}

// UpdateBodies removes, relabels and adds bodies. They have been checked and counted, so it is not expected to fail.
func (r *Result) UpdateBodies(simulation *sim.Sim, add func(Batch, api.Labels) error) error {
	for _, g := range r.dropped {
		for id := range g.living(simulation) {
			r.Script.Remove(id)
		}
	}
	if err := r.updateAttributes(simulation); err != nil {
		return err
	}
	for _, g := range r.calls {
		if g.kept != nil && g.kept.labels != g.labels {
			if err := g.kept.relabel(simulation, g.labels); err != nil {
				return err
			}
		}
	}
	for _, g := range r.added {
		if err := add(g.bodies, g.labels); err != nil {
			return fmt.Errorf("%s: %w", g.site, err)
		}
	}
	return nil
}

// EachCall tells which bodies each spawn and field of the top level stands for.
func (r *Result) EachCall(tell func(first world.ID, count int, site api.Site)) {
	for _, g := range r.calls {
		tell(g.first, g.count, g.site)
	}
}

// relabel changes only the labels whose declaration changed; the others may have been set by hooks.
func (g *group) relabel(simulation *sim.Sim, to api.Labels) error {
	edit := func(body *world.Body) {
		follow(&body.Color, g.labels.Color, to.Color)
		follow(&body.Tag, g.labels.Tag, to.Tag)
		follow(&body.Material, g.labels.Material, to.Material)
		follow(&body.Label, g.labels.Label, to.Label)
		follow(&body.Glow, g.labels.Glow, to.Glow)
	}
	for id := range g.living(simulation) {
		if err := simulation.Edit(id, edit); err != nil {
			return err
		}
	}
	return nil
}
