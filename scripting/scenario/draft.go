package scenario

import (
	"maps"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// draft gathers what a top level declares. It changes nothing in the run; commit does that.
type draft struct {
	s      *Scenario
	script *api.Script
	folder *folder
	fresh  bool // it starts the run, so it inherits nothing
	saved  bool // it reads the files anew
	first  bool // no load of this scenario has succeeded yet
	random *sandbox.Random
	seed   int64 // of random

	settings  api.Settings
	tuned     map[string]api.Value // params that this load is to change
	misuse    error                // of --set
	plots     map[string]float64
	materials materials // that the run has not named before
	findings  findings
	quit      bool

	matcher matcher
	groups  []*declared // in order of declaration
	added   []*declared // those with new bodies, in order of their ids
	nextID  world.ID
}

// overrides returns the flags that still stand: a flag gives way once a save changes what it replaced.
// Until the top level has ended, a setting that it has not named may be yet to come.
func (d *draft) overrides(ended bool) api.Settings {
	standing := maps.Clone(d.s.overrides)
	maps.DeleteFunc(standing, func(path api.Path, _ api.Value) bool {
		value, named := d.settings[path]
		before := d.s.declared[path]
		sameSource := !d.saved && value.Type == api.Function && before.Type == api.Function // each load makes a new one
		return !d.first && value != before && !sameSource && (named || ended)
	})
	return standing
}

// Settings leaves out what hooks have changed, so that an unchanged top level declares the same again.
func (d *draft) Settings() api.Settings {
	return d.s.options.tape.readBack(d.settings.With(d.overrides(false)))
}

func (d *draft) Configure(changes api.Settings) error {
	d.settings = d.settings.With(changes)
	if seed := d.Settings().Seed(); seed != d.seed {
		d.seed = seed
		d.random.Seed(uint64(seed))
	}
	return nil
}

func (d *draft) Tune(p api.Param) (api.Value, error) {
	if value, ok := d.tuned[p.Name]; ok {
		return p.Carry(api.Param{Default: p.Default, Value: value}), nil
	}
	if earlier, ok := d.s.params[p.Name]; ok {
		return p.Carry(earlier), nil
	}
	text, isSet := d.s.options.Set[p.Name]
	if !isSet {
		return d.s.paramsFile.valueOf(p), nil
	}
	value, err := p.Parse(text)
	if err != nil {
		d.misuse = &UsageError{"--set: " + err.Error()}
	}
	return value, err
}

func (d *draft) Spawn(call api.SpawnCall) (world.ID, error) {
	body := &call.Body
	labels := api.Labels{Color: body.Color, Tag: body.Tag, Material: body.Material}
	spawn := &declared{site: call.Site, group: group{identity: identifySpawn(&call), labels: labels}}
	err := d.declare(spawn)
	if spawn.kept == nil {
		spawn.bodies = listed{*body}
	}
	return spawn.first, err
}

func (d *draft) Field(call api.FieldCall) error {
	return d.declare(&declared{site: call.Site, call: &call, group: group{identity: identifyField(&call), labels: call.Labels}})
}

// declare gives a group its earlier bodies, or else reserves the ids of new ones.
func (d *draft) declare(g *declared) error {
	added := d.matcher.match(g)
	if added != nil {
		if err := added.prepare(); err != nil {
			return err
		}
		if err := d.s.checkRoom(int(d.nextID-d.s.sim.NextID()) + added.count); err != nil {
			return err
		}
		added.first = d.nextID
		d.nextID += world.ID(added.count)
		d.added = append(d.added, added)
	}
	d.groups = append(d.groups, g)
	return nil
}

// prepare counts a new group's bodies. A field is placed only once the world and the other bodies are known.
func (g *declared) prepare() (err error) {
	switch {
	case g.call == nil: // a spawn
		g.count = 1
		return nil
	case g.call.File != "":
		if g.bodies, err = readField(g.call); err != nil {
			return err
		}
	default:
		g.count = g.call.Spec.Count
		return nil
	}
	g.count = g.bodies.Len()
	return nil
}

func (d *draft) Stats() api.Stats {
	if d.fresh {
		unstarted := api.Stats{Reloads: d.s.reloads, Cores: cores}
		unstarted.Threads.Collisions.CPU, unstarted.Threads.Movement.CPU = -1, -1 // 0 would be the first core
		return d.s.options.tape.tell(unstarted)
	}
	return live{d.s}.Stats()
}

func (d *draft) Plot(name string, value float64) error { return plot(d.plots, name, value) }

func (d *draft) Quit() { d.quit = true }
