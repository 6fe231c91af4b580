package scenario

import (
	"fmt"
	"maps"
	"slices"

	"rubble/engine/world"
	"rubble/scripting/api"
)

// commit puts the draft in the running script's place. The simulation already has its settings.
func (d *draft) commit(settings, changes api.Settings) error {
	s := d.s
	s.releaseWorkers() // the script that held them is about to go, and their locks would refuse the edits below
	wasEmpty := s.sim.Len() == 0
	if d.fresh {
		s.sim.Reset()
		clear(s.plots)
		clear(s.materials)
		clear(s.hookFields)
		s.camera.restart(d.first && s.script != nil)
		s.charts, s.flashes = charts{}, flashes{}
		s.findings, s.began = findings{}, s.sim.Now()
	}
	if d.fresh || settings.Seed() != s.settings.Seed() {
		s.reseed(settings.Seed())
	}
	s.overrides = d.overrides(true)
	s.declared, s.settings, s.folder = d.settings, settings, d.folder
	s.sources.keep(d.folder)
	maps.Copy(s.materials, d.materials)
	err := d.commitBodies()

	if s.script != nil {
		s.script.Close()
	}
	s.script = d.script
	for _, warning := range s.script.Start(live{s}, s.random) {
		s.notice(s.folder.pathOf(s.options.Source.file()) + ": " + warning)
	}
	for _, p := range s.script.Params() {
		s.params[p.Name] = p
	}
	for _, name := range slices.Sorted(maps.Keys(d.plots)) {
		s.plots[name] = d.plots[name]
		s.plotted(name)
	}
	if d.first {
		s.announceParams()
	}
	for _, text := range d.findings.caveats {
		_ = s.findings.addCaveat(text) // there are enough on screen
	}
	s.quit = s.quit || d.quit
	s.camera.configure(changes)
	if d.fresh || wasEmpty {
		s.camera.frameBodies()
	}
	return err
}

// commitBodies adds only validated bodies, whose number and materials have been counted, so it is not expected to fail.
func (d *draft) commitBodies() error {
	s := d.s
	for _, g := range d.dropped() {
		for id := range s.living(g) {
			d.script.Remove(id)
		}
	}
	s.groups = make([]*group, len(d.groups))
	for i, g := range d.groups {
		kept := g.group // a copy, so that the placed bodies and the earlier group can be freed
		kept.index, s.groups[i] = i, &kept
		if g.kept != nil && g.kept.labels != g.labels {
			if err := s.relabel(g.kept, g.labels); err != nil {
				return err
			}
		}
	}
	for _, g := range d.added {
		if err := addAll(s.sim, g.bodies, g.labels); err != nil {
			return fmt.Errorf("%s: %w", g.site, err)
		}
	}
	return nil
}

// relabel changes only the labels whose declaration changed; the others may have been set by hooks.
func (s *Scenario) relabel(g *group, to api.Labels) error {
	edit := func(body *world.Body) {
		if to.Color != g.labels.Color {
			body.Color = to.Color
		}
		if to.Tag != g.labels.Tag {
			body.Tag = to.Tag
		}
		if to.Material != g.labels.Material {
			body.Material = to.Material
		}
	}
	for id := range s.living(g) {
		if err := s.sim.Edit(id, edit); err != nil {
			return err
		}
	}
	return nil
}

// reseed restarts the hooks' stream, apart from the top level's.
func (s *Scenario) reseed(seed int64) { s.random.Seed(^uint64(seed)) }
