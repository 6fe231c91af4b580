package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime is how long the files must rest before a save counts as finished.
	quietTime = 20 * time.Millisecond
	// refillTime is how long an editor may take to put back a file that it removed or emptied.
	refillTime = 500 * time.Millisecond
)

// Watcher tells when one of a set of files is saved. It watches their folders, because many editors
// save by replacing the file. Every method is safe to call concurrently.
type Watcher struct {
	events  *fsnotify.Watcher
	changed chan struct{}
	done    chan struct{}

	mu       sync.Mutex
	paths    []string
	modified map[string]time.Time // every folder entry that decides what the paths read
}

// NewWatcher returns a watcher of no files.
func NewWatcher() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files for changes: %w", err)
	}
	w := &Watcher{events: events, changed: make(chan struct{}, 1), done: make(chan struct{})}
	go w.listen()
	return w, nil
}

// Watch replaces the set of files. Neither they nor their folders need exist.
func (w *Watcher) Watch(paths []string) error {
	absolute := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if absolute[i], err = filepath.Abs(path); err != nil {
			return fmt.Errorf("cannot watch %s: %w", path, err)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paths = absolute
	return w.watchFolders()
}

// Changed yields once after each save. Saves that come before it is read count as one.
func (w *Watcher) Changed() <-chan struct{} { return w.changed }

// Close stops watching. It is harmless twice.
func (w *Watcher) Close() {
	_ = w.events.Close() // the watcher is of no more use either way
	<-w.done
}

// watchFolders watches the folders that the paths lead through now. A folder that stays in the set
// is never dropped in between, so no save is missed.
func (w *Watcher) watchFolders() error {
	w.modified = map[string]time.Time{}
	var folders []string
	for _, path := range w.paths {
		for _, entry := range symlinkChain(path) {
			w.modified[entry] = modTime(entry)
			folders = append(folders, filepath.Dir(entry))
		}
	}
	for _, folder := range w.events.WatchList() {
		if !slices.Contains(folders, folder) {
			_ = w.events.Remove(folder) // fails only if the folder has gone, and its watch with it
		}
	}
	var failed error
	for _, folder := range folders {
		if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			failed = fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return failed
}

func (w *Watcher) listen() {
	defer close(w.done)
	var (
		quiet     <-chan time.Time
		lastEvent time.Time
		touched   = map[string]bool{}
	)
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if w.concerns(event) {
				touched[event.Name] = true
				quiet, lastEvent = time.After(quietTime), time.Now()
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			quiet = time.After(quietTime) // events were lost, and one may have been a save
		case <-quiet:
			w.mu.Lock()
			_ = w.watchFolders() // a link or a folder may have changed; the next Watch reports a lasting failure
			w.mu.Unlock()
			if anyMissingOrEmpty(touched) && time.Since(lastEvent) < refillTime {
				quiet = time.After(quietTime)
				continue
			}
			clear(touched)
			select {
			case w.changed <- struct{}{}:
			default:
			}
		}
	}
}

func (w *Watcher) concerns(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	name := filepath.Clean(event.Name)
	if modified, watched := w.modified[name]; watched {
		// Indexers and backups change attributes; of those changes only a touch asks for a reload.
		return event.Op != fsnotify.Chmod || !modTime(name).Equal(modified)
	}
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		for entry := range w.modified {
			if filepath.Dir(entry) == name {
				return true
			}
		}
	}
	return false
}

// anyMissingOrEmpty reports whether a file is missing or empty, as in the middle of a save.
func anyMissingOrEmpty(paths map[string]bool) bool {
	for path := range paths {
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() && info.Size() == 0 {
			return true
		}
	}
	return false
}

func modTime(path string) time.Time {
	info, err := os.Lstat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
