package load

import (
	"cmp"
	"maps"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/tuning"
)

// draft gathers what a top level declares. It implements api.Draft.
type draft struct {
	Request
	loader *Loader
	base   Base
	result *Result // so far

	random  *sandbox.Random
	seed    int64 // of random
	misuse  error // of --set
	matcher matcher
	nextID  world.ID
	space   *world.Space // nil until it is asked for, and after each setting
}

func (l *Loader) newDraft(request Request, base Base) *draft {
	d := &draft{Request: request, loader: l, base: base, nextID: l.Sim.NextID()}
	d.result = &Result{Program: Program{Folder: l.newFolder(), Declared: api.Settings{}}, Plots: Plots{}, Materials: Materials{}}
	if !d.Saved && !d.First {
		d.result.Folder.recall(base.Folder)
	}
	if !d.Fresh {
		d.matcher = matcher{earlier: base.groups, claims: make([]*declared, len(base.groups))}
		d.result.links, d.result.walls = newLinkPlan(base.linkCalls), newWallPlan(base.wallCalls)
	}
	d.seed = d.Settings().Seed()
	d.random = sandbox.NewRandom(uint64(d.seed))
	return d
}

// run runs the top level, and then the plugins of --use.
func (d *draft) run(prints bool) error {
	printLine := d.loader.Print
	defer func() { prints = true }() // for the hooks
	d.result.Script = api.New(sandbox.Options{Limits: d.loader.Limits, Random: d.random, Print: func(line string) {
		if prints {
			printLine(line)
		}
	}}, d.loader.Sim, d.result.Folder)
	if !d.Fresh {
		d.result.Script.Inherit(d.base.Script)
	}
	d.loader.Running(d.result.Script)
	if err := d.result.Script.Load(d.loader.Source.File(), d); err != nil {
		return err
	}
	for _, folder := range d.result.Folder.plugins {
		file, err := folder.plugin()
		if err != nil {
			return err
		}
		if err := d.result.Script.Use(file); err != nil {
			return err
		}
	}
	if d.loader.HandIn != nil {
		return d.result.Script.Grade(*d.loader.HandIn)
	}
	return nil
}

// checkTuning takes what run returned. A wrong --set is reported in place of the error that it caused in the script.
func (d *draft) checkTuning(err error) error {
	if err = cmp.Or(d.misuse, err); err != nil || !d.First {
		return err
	}
	return d.loader.Tuning.Check(d.result.Script)
}

// overrides returns those that still hold. An override ends when a save changes the setting that it replaced.
// Until the top level has ended, a setting that it has not named may be yet to come.
func (d *draft) overrides(ended bool) api.Settings {
	standing := maps.Clone(d.loader.Tuning.Overrides)
	maps.DeleteFunc(standing, func(path api.Path, _ api.Value) bool {
		value, named := d.result.Declared[path]
		before := d.base.Declared[path]
		sameSource := !d.Saved && value.Type == api.Function && before.Type == api.Function // each load makes a new one
		return !d.First && value != before && !sameSource && (named || ended)
	})
	return standing
}

// Settings leaves out what hooks have changed, so that an unchanged top level declares the same again.
func (d *draft) Settings() api.Settings {
	return d.loader.Machine.Settings(d.result.Declared.Unpaired().With(d.overrides(false)))
}

func (d *draft) IsFlat() bool { return d.result.Declared.Unpaired().With(d.overrides(false)).IsFlat() }

func (d *draft) Configure(changes api.Settings) error {
	d.result.Declared.Apply(changes)
	d.space = nil
	if _, ok := changes.OnePair(); ok {
		return nil
	}
	if seed := d.Settings().Seed(); seed != d.seed {
		d.seed = seed
		d.random.Seed(uint64(seed))
	}
	return nil
}

func (d *draft) Tune(p api.Param) (api.Value, error) {
	if value, ok := d.Tuned[p.Name]; ok {
		return p.Carry(api.Param{Default: p.Default, Value: value}), nil
	}
	value, err := d.loader.Tuning.ValueOf(p)
	if err != nil {
		d.misuse = &tuning.UsageError{Message: "--set: " + err.Error()}
	}
	return value, err
}

func (d *draft) Spawn(call api.SpawnCall) (world.ID, error) {
	body := &call.Body
	spawn := &declared{site: call.Site, group: group{identity: identifySpawn(&call), labels: api.LabelsOf(&call), count: 1}}
	err := d.declare(spawn)
	if spawn.kept == nil {
		spawn.bodies = listed{*body}
	}
	return spawn.first, err
}

func (d *draft) Field(call api.FieldCall) error {
	bodies := group{identity: identifyField(&call), labels: call.Labels, count: call.Spec.Count}
	return d.declare(&declared{site: call.Site, call: &call, group: bodies})
}

// declare gives a group its earlier bodies, or else reserves the ids of new ones.
// A table is read at once, to count its bodies. Other fields are placed once the world and all other bodies are known.
func (d *draft) declare(g *declared) (err error) {
	if added := d.matcher.match(g); added != nil {
		if added.call != nil && added.call.File != nil {
			if added.bodies, err = ReadField(added.call.File); err != nil {
				return err
			}
			added.count = added.bodies.Len()
		}
		if err := CheckRoom(int(d.nextID-d.loader.Sim.NextID())+added.count, d.loader.Limits.Bodies); err != nil {
			return err
		}
		added.first = d.nextID
		d.nextID += world.ID(added.count)
		d.result.added = append(d.result.added, added)
	}
	d.result.calls = append(d.result.calls, g)
	return nil
}

func (d *draft) Stats() api.Stats         { return d.base.Stats() }
func (d *draft) Caveat(text string) error { return d.result.Caveats.Add(text) }
func (d *draft) NameMaterial(name string) error {
	return d.result.Materials.Add(name, d.base.Materials)
}
func (d *draft) Quit() { d.result.Quit = true }

func (d *draft) Plot(call api.PlotCall) error {
	err := d.result.Plots.Set(call.Name, call.Value)
	if err == nil {
		d.result.Charts.Plotted(call)
	}
	return err
}
