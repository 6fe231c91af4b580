package scenario

import (
	"slices"

	"rubble/scripting/files"
)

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
