package scenario

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
)

const twoParams = `param("e", 1) param("n", 2) field { count = params.n } function on_key() quit() end`

func openTunable(t *testing.T, script string) *rig {
	options := windowed()
	options.Workers = 3
	options.WriteFile = writePlainly
	return open(t, script, options)
}

func (r *rig) wantUnsaved(lines string) {
	r.t.Helper()
	want(r.t, "unsaved", strings.Join(r.drawn().Unsaved, "; "), lines)
}

// paramsFiles returns the names and the values of those beside the scenario.
func (r *rig) paramsFiles() (all string) {
	paths, err := filepath.Glob(filepath.Join(r.dir, "main.params*"))
	r.must(err)
	for _, path := range paths {
		all += filepath.Base(path) + ":" + strings.TrimPrefix(readFile(r.t, path), "rubble params 1")
	}
	return strings.ReplaceAll(all, "\n", " ")
}

func TestOnlyWhatTheUserChangedIsUnsaved(t *testing.T) {
	r := openTunable(t, twoParams)
	r.set("n", "many")
	r.wantUnsaved("")
	r.set("n", "3")
	r.set("world.G", "2")
	r.send(frame.Restart{})
	r.wantUnsaved("n = 3; world.G = 2")
	r.set("n", "2")
	r.save(twoParams + ` world { G = 2 }`)
	r.wantUnsaved("")
	r.set("e", "5")
	r.send(frame.SaveParams{})
	r.wantUnsaved("")
	r.send(frame.ResetControl{})
	r.wantUnsaved("e as in the script; threads.workers as in the script")

	r.main.session.saver.Write = func(string, string) error { return io.ErrShortWrite }
	r.send(frame.SaveParams{})
	r.wantUnsaved("e as in the script; threads.workers as in the script")
	r.main.session.saver.Settle(nil, false)
	r.wantNotice("(e as in the script; threads.workers as in the script), and cannot be kept: short write")

	r.send(frame.Open{Name: "09-granularity"})
	r.set("sync", "per_body")
	r.wantControl("sync", "per_body", true)
	r.wantUnsaved("")
}

func TestTuningOutlastsEveryEndThatDidNotAsk(t *testing.T) {
	const values = " e = 5 threads.workers = 3 "
	other := func(r *rig, discard bool) {
		r.send(frame.Open{Name: r.write("other.lua", ""), DiscardTuning: discard})
	}
	for name, c := range map[string]struct {
		end  func(r *rig)
		kept string
	}{
		"quit": {func(r *rig) {
			r.options.Link.Send(frame.Key{Name: "q", Down: true})
			r.must(r.Run(t.Context()))
		}, "main.params.unsaved-1:" + values},
		"after an earlier one": {func(r *rig) { r.write("main.params.unsaved-1", " e = 4 ") },
			"main.params.unsaved-1: e = 4 main.params.unsaved-2:" + values},
		"values that were waiting": {func(r *rig) {
			r.main.inbox.arrived.commands = []frame.Command{frame.SetControl{Name: "n", Value: "4"}}
			r.options.Link.Send(frame.SetControl{Name: "world.G", Value: "2"})
		}, "main.params.unsaved-1: e = 5 n = 4 threads.workers = 3 world.G = 2 "},
		"a save after resets that were waiting": {func(r *rig) {
			r.main.inbox.arrived.commands = []frame.Command{
				frame.SetControl{Name: "n", Value: "4"}, frame.ResetControl{Name: "e"},
				frame.ResetControl{Name: "threads.workers"}, frame.SaveParams{},
			}
		}, "main.params: n = 4 "},
		"a save that was waiting": {func(r *rig) { r.options.Link.Send(frame.SaveParams{}) }, "main.params:" + values},
		"another scenario":        {func(r *rig) { other(r, false) }, "main.params.unsaved-1:" + values},
		"discarded for another":   {func(r *rig) { other(r, true) }, ""},
		"discarded for one that does not open": {func(r *rig) { r.send(frame.Open{Name: "gsa", DiscardTuning: true}) },
			"main.params.unsaved-1:" + values},
		"discarded": {func(r *rig) { r.options.Link.DiscardTuning() }, ""},
	} {
		r := openTunable(t, twoParams)
		r.set("e", "5")
		c.end(r)
		r.Close()
		want(t, name, r.paramsFiles(), c.kept)
		told := strings.Contains(r.errors.String(), "--params "+filepath.Join(r.dir, "main.params.unsaved-"))
		want(t, name+" is told", told, strings.Contains(c.kept, "unsaved"))
	}
}

func TestNextRunTellsOfTuningThatWasKeptAside(t *testing.T) {
	r := newRig(t)
	toldAtStart := func(options Options) string {
		r.errors.Reset()
		r.must(r.open(twoParams, options))
		return r.errors.String()
	}
	r.write("main.params.unsaved-1.bak", "")
	r.write("other.params.unsaved-1", "")
	want(t, "with none", toldAtStart(Options{OwnParams: true}), "")

	const told, advice = "An earlier run left unsaved tuning in ", ". Name it with --params to go on with it, or delete it\n"
	older := r.write("main.params.unsaved-2", "e = 4")
	want(t, "with one", toldAtStart(Options{OwnParams: true}), told+older+advice)

	r.must(os.Chtimes(older, time.Time{}, time.Now().Add(-time.Hour)))
	newer := r.write("main.params.unsaved-1", "e = 5")
	want(t, "with two", toldAtStart(Options{OwnParams: true}), told+newer+", the latest of 2 such files"+advice)
	want(t, "going on with it", toldAtStart(Options{OwnParams: true, Params: newer}), "")
	want(t, "without params files", toldAtStart(Options{}), "")
}
