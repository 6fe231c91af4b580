package scenario

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/files"
)

// flagSettings returns the settings that the options replace.
func flagSettings(o Options) (api.Settings, error) {
	settings := api.Settings{}
	var err error
	put := func(flag, name string, value api.Value) {
		if cause := api.CheckSetting(name, value); cause != nil && err == nil {
			err = &UsageError{fmt.Sprintf("%s %v", flag, cause)}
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

// readThreadSettings returns the two workers' settings from the file that the options name.
// Empty, it is a save in progress; but at the start it is a file that leaves every key at its classic value.
func (s *Scenario) readThreadSettings(saved bool) (api.Settings, error) {
	path := s.options.ThreadSettings
	data, err := readBytes(os.DirFS(filepath.Dir(path)), filepath.Base(path), s.options.Limits.FileSize)
	if err != nil {
		return nil, fileError(path, err)
	}
	if text, err := files.Decode(data); saved && err == nil && isBlank(text) {
		return nil, unfinishedSave(path)
	}
	collisions, movement, err := files.ParseThreadSettings(path, data)
	if err != nil {
		return nil, err
	}
	settings := api.Settings{}
	for name, worker := range map[string]world.Worker{"threads.collisions.": collisions, "threads.movement.": movement} {
		settings.Put(name+"skip", api.NumberValue(float64(worker.Skip)))
		settings.Put(name+"priority", api.NumberValue(float64(worker.Priority)))
		settings.Put(name+"cpu", api.NumberValue(float64(worker.CPU)))
	}
	return settings, nil
}

// override changes settings from outside the script, in a way that outlasts a restart.
func (s *Scenario) override(changes api.Settings) error {
	if s.script != nil {
		if err := s.configure(changes); err != nil {
			return err
		}
	}
	maps.Copy(s.overrides, changes)
	return nil
}
