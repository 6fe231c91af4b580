package scenario

import (
	"maps"
	"slices"

	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// load says what one run of the top level is for.
type load struct {
	fresh bool                 // start or restart, rather than reload
	saved bool                 // read the files anew, rather than use the last good sources
	first bool                 // of another scenario than the one that runs
	tuned map[string]api.Value // params to change
}

// unfinishedSave is the path of a file that was found empty.
type unfinishedSave string

func (path unfinishedSave) Error() string {
	return string(path) + " is empty; waiting for the next save"
}

// load runs the top level in a new Lua state and, if all of it succeeds, puts it in the old one's place.
// It calls no hook. After an error the run is as it was.
func (s *Scenario) load(how load) error {
	d := s.newDraft(how)
	err := d.run()
	if err == nil && d.matcher.mistaken {
		// Only now is it known which spawns were unchanged, so the top level runs once more, without printing again.
		first := d
		first.script.Close()
		d = s.newDraft(how)
		d.folder.recall(first.folder)
		d.matcher.reserve(first.groups)
		s.muted = true
		err = d.run()
		s.muted = false
	}
	if path := d.folder.emptied(s.folder); how.saved && path != "" {
		err = unfinishedSave(path)
	} else if err == nil || d.misuse != nil {
		err = d.conclude()
	}
	if s.script != d.script {
		d.script.Close()
	}
	s.busy.Store(s.script)
	return err
}

func (d *draft) run() error {
	d.s.busy.Store(d.script)
	if err := d.script.Load(d.s.options.Source.file(), d); err != nil {
		return err
	}
	return d.usePlugins()
}

func (s *Scenario) newDraft(how load) *draft {
	d := &draft{
		s: s, folder: s.newFolder(), fresh: how.fresh, saved: how.saved, first: how.first || s.script == nil, tuned: how.tuned,
		settings: api.Settings{}, plots: map[string]float64{}, materials: materials{}, nextID: s.sim.NextID(),
	}
	if !how.saved && !how.first {
		d.folder.recall(s.folder)
	}
	d.seed = d.Settings().Seed()
	d.random = sandbox.NewRandom(uint64(d.seed))
	d.script = api.New(sandbox.Options{Limits: s.options.Limits, Print: s.print, Random: d.random}, s.sim, d.folder)
	if !how.fresh {
		d.matcher = newMatcher(s.groups)
		d.script.Inherit(s.script)
	}
	return d
}

func (s *Scenario) newFolder() *folder {
	of := func(source Source) *folder {
		return &folder{source: source, largest: s.options.Limits.FileSize, texts: map[string]string{}, watch: s.sources.add, tape: s.options.tape}
	}
	f := of(s.options.Source)
	for _, plugin := range s.plugins {
		f.plugins = append(f.plugins, of(plugin))
	}
	return f
}

// conclude does all that can still fail, and then commits.
func (d *draft) conclude() error {
	if err := d.checkSet(); err != nil {
		return err
	}
	changes := d.changes()
	settings := d.s.settings.With(changes)
	engine, err := d.script.Engine(settings)
	if err != nil {
		return err
	}
	if err := d.place(engine.Space, settings.Seed()); err != nil {
		return err
	}
	if err := d.s.sim.Configure(engine); err != nil {
		return err
	}
	return d.commit(settings, changes)
}

// checkSet refuses a --set or a --params that the first good load cannot take.
func (d *draft) checkSet() error {
	if d.misuse != nil || !d.first {
		return d.misuse
	}
	for _, name := range slices.Sorted(maps.Keys(d.s.options.Set)) {
		if _, err := d.script.Param(name); err != nil {
			return &UsageError{"--set: " + err.Error()}
		}
	}
	if misfits := d.s.paramsFile.misfits(d.script, d.s.options.Set); d.s.paramsFile.strict && len(misfits) > 0 {
		return &UsageError{misfits[0]}
	}
	return nil
}

// changes returns what the draft does to the settings in force.
func (d *draft) changes() api.Settings {
	changes := api.Settings{}
	for path, value := range d.s.settings {
		if d.fresh || value.Type == api.Function { // a function goes with its Lua state
			changes[path] = d.settings[path]
		}
	}
	for _, declared := range []api.Settings{d.s.declared, d.settings} {
		for path := range declared {
			if d.fresh || d.settings[path] != d.s.declared[path] {
				changes[path] = d.settings[path]
			}
		}
	}
	for path, value := range d.overrides(true) {
		if _, changed := changes[path]; d.fresh || changed {
			changes[path] = value
		}
	}
	return changes
}
