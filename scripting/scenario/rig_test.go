package scenario

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/scenario/catalog"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// rig drives a scenario by hand: the test decides when a save is noticed and when a frame runs.
type rig struct {
	*Scenario
	t               testing.TB
	dir             string
	console, errors strings.Builder
}

func newRig(t testing.TB) *rig { return &rig{t: t, dir: t.TempDir()} }

// open opens a scenario that survives errors.
func open(t testing.TB, script string, options Options) *rig {
	t.Helper()
	r := newRig(t)
	options.Watch = true
	r.must(r.open(script, options))
	return r
}

func windowed() Options { return Options{Link: frame.NewLink(func() {})} }

// openShown opens a scenario as a window does. The test takes the turns.
func openShown(t testing.TB, script string) *rig { return open(t, script, windowed()) }

func (r *rig) open(script string, options Options) (err error) {
	options.Source = catalog.Source{Name: "main", Path: r.write("main.lua", script)}
	options.Console, options.Errors = &r.console, &r.errors
	if r.Scenario, err = Open(options); err == nil {
		r.t.Cleanup(r.Close)
	}
	return err
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(name, text string) string {
	path := filepath.Join(r.dir, name)
	r.must(writePlainly(path, text))
	return path
}

func writePlainly(path, text string) error { return os.WriteFile(path, []byte(text), 0o600) }

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	want(t, "ReadFile", err, nil)
	return string(data)
}

// try saves the main file, and save also wants that to succeed.
func (r *rig) try(script string) {
	r.t.Helper()
	r.write("main.lua", script)
	r.must(r.main.session.apply(input{saved: true}))
}

func (r *rig) save(script string) {
	r.t.Helper()
	r.try(script)
	r.wantError("")
}

func (r *rig) send(commands ...frame.Command) {
	r.t.Helper()
	r.must(r.main.session.apply(input{commands: commands}))
}

func (r *rig) set(name, text string) {
	r.t.Helper()
	r.send(frame.SetControl{Name: name, Value: text})
}

// step runs frames by hand. Such a test applies its saves itself, so the watcher must not report them again.
func (r *rig) step(frames int) {
	r.t.Helper()
	r.main.session.watches.sources.close()
	r.main.session.watches.sources.watcher = nil
	for range frames {
		r.lastDue = time.Time{}
		_, err := r.turn()
		r.must(err)
	}
}

// then sends commands the loop's own way, and takes some turns.
func (r *rig) then(turns int, commands ...frame.Command) {
	r.t.Helper()
	r.main.inbox.arrived.commands = commands
	r.step(turns)
}

func (r *rig) wantError(text string) {
	r.t.Helper()
	if shown := r.stage.Failures.String(); (shown == "") != (text == "") || !strings.Contains(shown, text) {
		r.t.Fatalf("the error shown is %q, want %q", shown, text)
	}
}

// wantNotice checks the latest notice.
func (r *rig) wantNotice(text string) {
	r.t.Helper()
	if notices := r.drawn().Notices; len(notices) == 0 || !strings.Contains(notices[len(notices)-1].Text, text) {
		r.t.Fatalf("the notices are %v, want %q last", notices, text)
	}
}

// wantPrinted checks what was printed since the last call, with spaces for tabs and line ends.
func (r *rig) wantPrinted(text string) {
	r.t.Helper()
	want(r.t, "printed", strings.Join(strings.Fields(r.console.String()), " "), text)
	r.console.Reset()
}

func (r *rig) bodies() []world.Body { return slices.Collect(r.Sim().All()) }

func (r *rig) ids() []world.ID {
	var ids []world.ID
	for body := range r.Sim().All() {
		ids = append(ids, body.ID)
	}
	return ids
}

func (r *rig) wantIDs(ids ...world.ID) {
	r.t.Helper()
	if !slices.Equal(r.ids(), ids) {
		r.t.Fatalf("the bodies are %v, want %v", r.ids(), ids)
	}
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, want %v", what, got, wanted)
	}
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only ages what is in pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// window runs a scenario's own loop on another goroutine, and sees it as a window does.
type window struct {
	*rig
	link      *frame.Link
	published chan struct{}
	close     func() error
}

func openWindow(r *rig, script string, options Options) *window {
	w := &window{rig: r, published: make(chan struct{}, 1)}
	w.link = frame.NewLink(func() {
		select {
		case w.published <- struct{}{}:
		default:
		}
	})
	options.Link, options.Watch = w.link, true
	r.must(r.open(script, options))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- r.Run(ctx) }()
	w.close = sync.OnceValue(func() error {
		cancel()
		return <-ended
	})
	r.t.Cleanup(func() { r.must(w.close()) })
	return w
}

// until returns the first frame that passes the test.
func (w *window) until(what string, passes func(*frame.Frame) bool) *frame.Frame {
	w.t.Helper()
	patience := time.After(20 * time.Second)
	for {
		if f := w.link.Take(); f != nil && passes(f) {
			return f
		}
		select {
		case <-w.published:
		case <-patience:
			w.t.Fatalf("no frame showed %s", what)
		}
	}
}

func (w *window) untilHUD(line string) *frame.Frame {
	w.t.Helper()
	return w.until(line, func(f *frame.Frame) bool { return slices.Contains(f.HUD, line) })
}
