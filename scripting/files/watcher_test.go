package files

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte("world {}"), 0o600))
}

func watch(t *testing.T, paths ...string) *Watcher {
	t.Helper()
	w := NewWatcher()
	t.Cleanup(w.Close)
	w.Watch(paths)
	return w
}

func expectSignal(t *testing.T, w *Watcher) {
	t.Helper()
	select {
	case <-w.Changed():
	case <-time.After(10 * time.Second):
		t.Fatal("the save gave no signal")
	}
}

func silent(w *Watcher) bool {
	select {
	case <-w.Changed():
		return false
	case <-time.After(3 * quietTime):
		return true
	}
}

func expectSilence(t *testing.T, w *Watcher) {
	t.Helper()
	if !silent(w) {
		t.Fatal("a signal without a save")
	}
}

func TestEverySaveSignalsOnce(t *testing.T) {
	// Each save may call pause half way, as a slow editor would.
	for name, save := range map[string]func(t *testing.T, path string, pause func()){
		"in place": func(t *testing.T, path string, _ func()) { write(t, path) },
		"rename": func(t *testing.T, path string, _ func()) {
			write(t, path+".tmp")
			must(t, os.Rename(path+".tmp", path))
		},
		"backup and recreate": func(t *testing.T, path string, _ func()) {
			must(t, os.Rename(path, path+"~"))
			write(t, path)
			must(t, os.Remove(path+"~"))
		},
		"delete and slowly recreate": func(t *testing.T, path string, pause func()) {
			must(t, os.Remove(path))
			pause()
			write(t, path)
		},
		"empty and slowly fill": func(t *testing.T, path string, pause func()) {
			must(t, os.Truncate(path, 0))
			pause()
			write(t, path)
		},
		"touch": func(t *testing.T, path string, _ func()) {
			must(t, os.Chtimes(path, time.Now(), time.Now()))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "a.lua")
			write(t, path)
			w := watch(t, path)
			// Every save must signal. A machine that stalls in the middle of one rightly makes two of it,
			// so this waits for five single signals in a row.
			for saves, inARow := 0, 0; inARow < 5; saves++ {
				if saves == 40 {
					t.Fatal("saves keep signalling twice")
				}
				once := true
				save(t, path, func() { once = silent(w) })
				expectSignal(t, w)
				w.Watch([]string{path})
				inARow++
				if !silent(w) || !once {
					inARow = 0
				}
			}
		})
	}
}

// The clock is a fake, and the test sends the events, each a little after its cause.
func TestASlowSaveSignalsOnceWheneverItEnds(t *testing.T) {
	const lag = quietTime / 4
	events, err := fsnotify.NewWatcher()
	must(t, err)
	path := filepath.Join(t.TempDir(), "a.lua")
	write(t, path)
	synctest.Test(t, func(t *testing.T) {
		events.Events, events.Errors = make(chan fsnotify.Event), nil
		w := newWatcher(events)
		defer w.Close()
		w.Watch([]string{path})
		for pause := time.Duration(0); pause < 5*quietTime; pause += lag / 2 {
			must(t, os.Truncate(path, 0))
			events.Events <- fsnotify.Event{Name: path, Op: fsnotify.Write}
			time.Sleep(pause)
			write(t, path)
			time.Sleep(lag)
			if len(w.Changed()) > 0 {
				t.Fatalf("after a pause of %v, a signal came before the file had rested", pause)
			}
			events.Events <- fsnotify.Event{Name: path, Op: fsnotify.Write}
			expectSignal(t, w)
			expectSilence(t, w)
		}
	})
}

func TestOnlySavesOfWatchedFilesSignal(t *testing.T) {
	folder := t.TempDir()
	kept, dropped := filepath.Join(folder, "kept.lua"), filepath.Join(folder, "dropped.lua")
	write(t, kept)
	w := watch(t, kept, dropped)
	w.Watch([]string{kept})
	write(t, dropped)
	must(t, os.Chmod(kept, 0o400))
	expectSilence(t, w)
	must(t, os.Remove(kept))
	expectSignal(t, w)
}

func TestSymbolicLinksAreFollowed(t *testing.T) {
	link, first, second := filepath.Join(t.TempDir(), "link.lua"), filepath.Join(t.TempDir(), "a.lua"), filepath.Join(t.TempDir(), "b.lua")
	write(t, first)
	write(t, second)
	relative, err := filepath.Rel(filepath.Dir(link), first)
	must(t, err)
	must(t, os.Symlink(relative, link))
	w := watch(t, link)
	write(t, first)
	expectSignal(t, w)

	must(t, os.Remove(link))
	must(t, os.Symlink(second, link))
	expectSignal(t, w)
	write(t, first)
	expectSilence(t, w)
	write(t, second)
	expectSignal(t, w)

	must(t, os.Remove(link))
	must(t, os.Symlink(link, link))
	expectSignal(t, w)
}

func TestAFolderMayComeAndGo(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "lib")
	path := filepath.Join(folder, "a.lua")
	w := watch(t, path)
	for range 2 {
		must(t, os.Mkdir(folder, 0o700))
		expectSignal(t, w)
		write(t, path)
		expectSignal(t, w)
		must(t, os.RemoveAll(folder))
		expectSignal(t, w)
	}
}

func TestAFolderFarAboveMayBeRenamedAndMadeAgain(t *testing.T) {
	t.Parallel()
	above := filepath.Join(t.TempDir(), "project")
	path := filepath.Join(above, "scenes", "gas", "a.lua")
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	write(t, path)
	w := watch(t, path)
	must(t, os.Rename(above, above+".old"))
	expectSignal(t, w)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	write(t, path)
	expectSignal(t, w)
}

// A hard link is a second name for a file, as another letter case is on some systems. Events bear the name that was written.
func TestASaveUnderAnotherNameIsSeen(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	saved, watched := filepath.Join(folder, "a.lua"), filepath.Join(folder, "b.lua")
	write(t, saved)
	must(t, os.Link(saved, watched))
	w := watch(t, watched)
	must(t, os.WriteFile(saved, []byte("spawn {}"), 0o600))
	expectSignal(t, w)
}

func TestWithoutEventsASaveThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	t.Parallel()
	path, second := filepath.Join(t.TempDir(), "a.lua"), time.Unix(1e9, 0)
	save := func(text string) {
		must(t, os.WriteFile(path+".tmp", []byte(text), 0o600))
		must(t, os.Chtimes(path+".tmp", second, second))
		must(t, os.Rename(path+".tmp", path))
	}
	save("x = 1")
	w := newWatcher(nil)
	t.Cleanup(w.Close)
	w.Watch([]string{path})
	for _, text := range []string{"x = 2", "x = 3"} {
		save(text)
		w.Watch([]string{path}) // as a load does; it must not swallow the save
		expectSignal(t, w)
	}
}
