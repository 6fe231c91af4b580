package scenario

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/recording"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/tuning"
)

// OwnParamsPath returns SCENARIO.params.
func (o *Options) OwnParamsPath() string {
	return filepath.Join(filepath.Dir(o.Source.Path), o.Source.Name+".params")
}

// config reads the files that the options name. The stage that it describes has no window.
func (o *Options) config(m machine.Machine) (c stage.Config, err error) {
	c = stage.Config{
		Loader: load.Loader{Source: o.Source, HandIn: o.HandIn, Limits: o.Limits.OrDefault(), Machine: m, Reading: o.Reading},
		Out:    o.Console, Errors: o.Errors, FPS: o.FPS, Adding: o.BeforeAdding,
		Survives: o.Watch, Shown: o.Link != nil || o.Pictured, Curves: o.Save != nil,
	}
	if c.Loader.Tuning, err = o.tuning(m); err == nil {
		c.Loader.Plugins, err = o.plugins(m)
	}
	return c, err
}

// newStage returns one with no session round it, which ends at any error.
func newStage(o Options, m machine.Machine) (*stage.Stage, error) {
	config, err := o.config(m)
	if err != nil {
		return nil, err
	}
	config.Survives = false
	return stage.New(config)
}

// tuning reads the params file, and lays the flags over it.
func (o *Options) tuning(m machine.Machine) (*tuning.Tuning, error) {
	flags, err := o.flagSettings()
	if err != nil {
		return nil, err
	}
	file := tuning.File{
		Path:    cmp.Or(o.Params, o.OwnParamsPath()),
		Largest: o.Limits.OrDefault().FileSize, Named: o.Params != "",
		Strict: o.Params != "" && !o.Watch, // a script may have changed since the values were saved, and its window must still open
	}
	if file.Named || o.OwnParams {
		if err := file.Read(m); err != nil {
			return nil, err
		}
	}
	tuned := tuning.New(file, o.Set, flags)
	if o.Compare == "" {
		return tuned, nil
	}
	name, values, err := o.compared()
	if err != nil {
		return nil, err
	}
	return tuned.With(name, values[0], nil), nil
}

// compared reads Compare.
func (o *Options) compared() (name string, values []string, err error) {
	name, list, _ := strings.Cut(o.Compare, "=")
	name = strings.TrimSpace(name)
	if values, err = splitCompared(list); err != nil || name == "" {
		return "", nil, &UsageError{Message: fmt.Sprintf("--compare is %q; it must be NAME=A,B, with 2 to %d values", o.Compare, mostCompared)}
	}
	if _, isSet := o.Set[name]; isSet {
		return "", nil, &UsageError{Message: fmt.Sprintf("--compare and --set both give %s; leave one out", name)}
	}
	return name, values, nil
}

// plugins finds those of --use.
func (o *Options) plugins(m machine.Machine) (sources []catalog.Source, err error) {
	for _, given := range o.Use {
		source, err := machine.Find(m, recording.FindPlugin, given, catalog.FindPlugin)
		if err != nil {
			return nil, &UsageError{Message: "--use: " + err.Error()}
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// flagSettings returns the settings that the options replace.
func (o *Options) flagSettings() (api.Settings, error) {
	settings := api.Settings{}
	var err error
	put := func(flag, name string, value api.Value) {
		if cause := api.CheckSetting(name, value); cause != nil && err == nil {
			err = &UsageError{Message: fmt.Sprintf("%s %v", flag, cause)}
		}
		settings.Put(name, value)
	}
	if o.Seed != nil {
		put("--seed", "world.seed", api.NumberValue(float64(*o.Seed)))
	}
	if o.Workers != 0 {
		put("--workers", "threads.workers", api.NumberValue(float64(o.Workers)))
	}
	if o.Sync != "" {
		put("--sync", "threads.sync", api.StringValue(string(o.Sync)))
	}
	if o.Mode != "" {
		put("--mode", "threads.mode", api.StringValue(string(o.Mode)))
	} else if o.ThreadSettings != "" {
		settings.Put("threads.mode", api.StringValue(string(world.Async)))
	}
	return settings, err
}
