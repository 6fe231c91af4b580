// Package load runs a scenario's top level in a new Lua state, and returns what it declares as a value.
// It reads the simulation and changes nothing, so a load that fails costs the run nothing.
package load

import (
	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/api/link"
	"rubble/scripting/files"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/tuning"
)

// Loader is what all loads of one scenario have in common.
type Loader struct {
	Source  catalog.Source
	Plugins []catalog.Source // of --use
	HandIn  *api.HandIn      // for the exercise to check, or nil
	Tuning  *tuning.Tuning
	Limits  sandbox.Limits
	Sim     *sim.Sim
	Machine machine.Machine

	Print   func(line string)
	Reading func(path string) // is told of a file on disk before it is read
	Running func(*api.Script) // is told of a script before it runs, so that it can be interrupted
}

// Request says what one load is for.
type Request struct {
	Fresh   bool                 // start or restart, rather than reload
	Saved   bool                 // read the files again, rather than use the last good sources
	First   bool                 // no load of this scenario has succeeded yet
	Resumed bool                 // the run comes from a checkpoint
	Tuned   map[string]api.Value // params to change
}

// Program is what a good load leaves for the run to keep. Its Script is nil until there has been one.
type Program struct {
	Script    *api.Script `saved:"shared"`
	Folder    *Folder     `saved:"shared"`
	Declared  api.Settings
	groups    []*group
	linkCalls []link.Call
	wallCalls []wallCall
}

// Base is what a load needs to know of the run that it is for.
type Base struct {
	Program
	Settings  api.Settings // in force
	Materials Materials    // that the load must add to
	Stats     func() api.Stats
}

// Load runs the top level and places its new bodies. It calls no hook. The caller must close the result's script.
func (l *Loader) Load(request Request, base Base) (*Result, error) {
	if base.Folder == nil {
		base.Folder = l.newFolder()
	}
	d := l.newDraft(request, base)
	err := d.run(true)
	if err == nil && d.matcher.mistaken {
		// Only at the end is it known which spawns were unchanged, so the top level runs again, without printing.
		first := d
		first.result.Script.Close()
		d = l.newDraft(request, base)
		d.result.Folder.recall(first.result.Folder)
		d.matcher.reserve(first.result.calls)
		err = d.run(false)
	}
	if path := d.result.Folder.emptied(base.Folder); request.Saved && path != "" {
		err = files.UnfinishedSave(path)
	} else if err = d.checkTuning(err); err == nil {
		err = d.complete()
	}
	if err != nil {
		d.result.Script.Close()
		return nil, err
	}
	return d.result, nil
}

// Outline is what a top level tells of its scenario.
type Outline struct {
	Lesson   frame.Lesson
	Exercise api.Exercise
	Main     string            // the name of the main file
	Files    map[string]string // the text of each file that it read, by its name in the scenario's folder
	Params   []api.Param
}

// Outline runs the top level, and places no body.
func (l *Loader) Outline(base Base) (Outline, error) {
	d := l.newDraft(Request{Fresh: true, First: true}, base)
	err := d.checkTuning(d.run(false))
	defer d.result.Script.Close()
	return Outline{d.result.Script.Lesson(), d.result.Script.Exercise(), l.Source.File(), d.result.Folder.texts, d.result.Script.Params()}, err
}

func (l *Loader) newFolder() *Folder {
	of := func(source catalog.Source) *Folder {
		return &Folder{source: source, largest: l.Limits.FileSize, texts: map[string]string{}, reading: l.Reading, machine: l.Machine}
	}
	f := of(l.Source)
	for _, plugin := range l.Plugins {
		f.plugins = append(f.plugins, of(plugin))
	}
	return f
}
