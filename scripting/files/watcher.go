package files

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quietTime is how long the files must rest before a save counts as finished.
	quietTime = 20 * time.Millisecond
	// refillTime is how long an editor may take to put back a file that it removed or emptied.
	refillTime = 500 * time.Millisecond
	// pollTime is how often the files are looked at, for the saves of which no event tells.
	pollTime = 300 * time.Millisecond
)

// Watcher tells when one of a set of files is saved. It watches their folders, because many editors save by replacing
// the file. Events only make it quick: a slow poll finds every save that they miss. Every method is safe to call
// concurrently.
type Watcher struct {
	events  *fsnotify.Watcher // nil if the OS has none to give
	changed chan struct{}
	closing chan struct{}
	closed  sync.Once
	done    chan struct{}

	mu       sync.Mutex
	stamps   map[string]stamp     // by path, as of the last look
	modified map[string]time.Time // every folder entry that decides what the paths read
}

// NewWatcher returns a watcher of no files.
func NewWatcher() *Watcher {
	events, _ := fsnotify.NewWatcher() // the poll does without
	return newWatcher(events)
}

func newWatcher(events *fsnotify.Watcher) *Watcher {
	w := &Watcher{events: events, changed: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{})}
	go w.listen()
	return w
}

// Watch replaces the set of files. Neither they nor their folders need exist.
func (w *Watcher) Watch(paths []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stamps := map[string]stamp{}
	for _, path := range paths {
		known, isKnown := w.stamps[path]
		if !isKnown {
			known = stampOf(path)
		}
		stamps[path] = known
	}
	w.stamps = stamps
	w.watchFolders()
}

// Changed yields once after each save. Saves that come before it is read count as one.
func (w *Watcher) Changed() <-chan struct{} { return w.changed }

// Close stops watching. It is harmless twice.
func (w *Watcher) Close() {
	w.closed.Do(func() { close(w.closing) })
	<-w.done
}

// watchFolders watches the folders that the paths lead through now. A folder that stays in the set
// is never dropped in between, so no event is missed. One that cannot be watched is left to the poll.
func (w *Watcher) watchFolders() {
	if w.events == nil {
		return
	}
	w.modified = map[string]time.Time{}
	folders := map[string]bool{}
	for path := range w.stamps {
		absolute, err := filepath.Abs(path)
		if err != nil {
			continue
		}
		for _, entry := range symlinkChain(absolute) {
			w.modified[entry], folders[filepath.Dir(entry)] = modTime(entry), true
		}
	}
	for _, folder := range w.events.WatchList() {
		if !folders[folder] {
			_ = w.events.Remove(folder) // fails only if the folder has gone, and its watch with it
		}
	}
	for folder := range folders {
		_ = w.events.Add(folder)
	}
}

func (w *Watcher) listen() {
	defer close(w.done)
	var (
		events    <-chan fsnotify.Event
		lost      <-chan error
		quiet     <-chan time.Time
		lastEvent time.Time
		touched   = map[string]bool{}
	)
	if w.events != nil {
		events, lost = w.events.Events, w.events.Errors
		defer func() { _ = w.events.Close() }() // it is of no more use either way
	}
	touch := func(paths []string) bool {
		for _, path := range paths {
			touched[path], quiet, lastEvent = true, time.After(quietTime), time.Now()
		}
		return len(paths) > 0
	}
	for poll := time.Tick(pollTime); ; {
		select {
		case <-w.closing:
			return
		case event := <-events:
			if w.concerns(event) {
				touch(append(w.restamp(), event.Name))
			}
		case <-lost: //nolint:errcheck // the poll finds out whether a lost event was a save
		case <-poll:
			touch(w.restamp())
		case <-quiet:
			w.mu.Lock()
			w.watchFolders() // a link or a folder may have changed
			w.mu.Unlock()
			// The stamps are read last, so that they show a write whose event is still on its way.
			if anyMissingOrEmpty(touched) && time.Since(lastEvent) < refillTime || touch(w.restamp()) {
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

// restamp returns the paths that have changed since it was last called.
func (w *Watcher) restamp() (changed []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, before := range w.stamps {
		if now := stampOf(path); now != before {
			w.stamps[path], changed = now, append(changed, path)
		}
	}
	return changed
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
