package scenario

import (
	"slices"

	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/files"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/controls"
	"rubble/scripting/scenario/internal/stage"
)

// watches is the files on disk that a session follows.
type watches struct {
	enabled                 bool // saves of the sources are noticed
	sources, threadSettings watch
}

// start must come before the first load.
func (w *watches) start(o *Options, plugins []catalog.Source) {
	w.enabled = o.Watch && o.Replay == nil
	w.startFor(o.Source, plugins)
	if o.ThreadSettings != "" {
		w.threadSettings.start()
		w.threadSettings.add(o.ThreadSettings)
	}
}

// startFor must come before that of another scenario.
func (w *watches) startFor(source catalog.Source, plugins []catalog.Source) {
	if w.enabled && w.sources.watcher == nil && (source.Path != "" || len(plugins) > 0) {
		w.sources.start()
	}
}

// loadThreadSettings puts the file's values in force, if there is one.
func (w *watches) loadThreadSettings(s *stage.Stage, saved bool) error {
	if len(w.threadSettings.paths) == 0 {
		return nil
	}
	settings, err := readThreadSettings(w.threadSettings.paths[0], s.Loader.Limits.FileSize, saved)
	if err != nil {
		return err
	}
	return controls.Override(s, settings)
}

func (w *watches) close() {
	w.sources.close()
	w.threadSettings.close()
}

// watch is a set of files whose saves matter. The zero value watches nothing, whatever it is told.
type watch struct {
	watcher *files.Watcher
	paths   []string
}

func (w *watch) start() { w.watcher = files.NewWatcher() }

func (w *watch) add(path string) {
	if !slices.Contains(w.paths, path) {
		w.replace(append(w.paths, path))
	}
}

func (w *watch) replace(paths []string) {
	w.paths = paths
	if w.watcher != nil {
		w.watcher.Watch(paths)
	}
}

// keepOnly stops watching the files that are not in the set.
func (w *watch) keepOnly(read map[string]bool) {
	if kept := slices.DeleteFunc(slices.Clone(w.paths), func(path string) bool { return !read[path] }); len(kept) < len(w.paths) {
		w.replace(kept)
	}
}

func (w *watch) saved() <-chan struct{} {
	if w.watcher == nil {
		return nil
	}
	return w.watcher.Changed()
}

func (w *watch) close() {
	if w.watcher != nil {
		w.watcher.Close()
	}
}

// readThreadSettings returns the two workers' settings from a classic ThreadSettings.txt.
// After a save an empty file is taken to be unfinished. At the start it leaves every key at its classic value.
func readThreadSettings(path string, largest int, saved bool) (api.Settings, error) {
	data, err := files.ReadPath(path, largest)
	if err != nil {
		return nil, files.ErrorIn(path, err)
	}
	if text, err := files.Decode(data); saved && err == nil && files.IsBlank(text) {
		return nil, files.UnfinishedSave(path)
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
