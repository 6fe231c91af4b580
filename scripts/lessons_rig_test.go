package scripts_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// hurried lifts the real-time pace of async mode. No test depends on a pace.
const hurried = 2000

// run is one variant of a lesson.
type run struct {
	testing.TB
	*scenario.Scenario
}

// open loads lessons/NAME.lua, or a path, with params written as name=value.
func open(t testing.TB, name string, options scenario.Options, params ...string) run {
	t.Helper()
	if filepath.Ext(name) == "" {
		name = filepath.Join("lessons", name+".lua")
	}
	options.Source, options.Set = catalog.Source{Name: "lesson", Path: name}, map[string]string{}
	options.Limits.Time = time.Minute // a loaded machine must not fail a hook
	for _, param := range params {
		key, value, _ := strings.Cut(param, "=")
		options.Set[key] = value
	}
	s, err := scenario.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return run{t, s}
}

func play(t testing.TB, name string, params ...string) run {
	t.Helper()
	return open(t, name, scenario.Options{FPS: hurried}, params...).toTheEnd()
}

func (r run) toTheEnd() run {
	r.Helper()
	if err := r.Run(r.Context()); err != nil {
		r.Fatal(err)
	}
	return r
}

func (r run) outcome(label string) frame.Outcome {
	r.Helper()
	for _, outcome := range r.Outcomes() {
		if outcome.Label == label {
			return outcome
		}
	}
	r.Fatalf("there is no outcome %q among %v", label, r.Outcomes())
	return frame.Outcome{}
}

func (r run) number(label string) float64 {
	r.Helper()
	return r.outcome(label).Number
}

func (r run) wantBetween(label string, low, high float64) {
	r.Helper()
	if got := r.number(label); !(got >= low && got <= high) {
		r.Errorf("with %s, %q is %v; want %v to %v", r.Variant(), label, got, low, high)
	}
}

func (r run) want(label string, value float64) {
	r.Helper()
	const rounding = 1e-8
	r.wantBetween(label, value-rounding, value+rounding)
}

func (r run) wantShown(label, shown string) {
	r.Helper()
	if got := r.outcome(label).Shown(); got != shown {
		r.Errorf("with %s, %q is shown as %q; want %q", r.Variant(), label, got, shown)
	}
}

func (r run) wantAtLeast(label string, low float64) {
	r.Helper()
	r.wantBetween(label, low, math.Inf(1))
}

func (r run) hasCaveat(part string) bool {
	return strings.Contains(strings.Join(r.Caveats(), "\n"), part)
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func waitUntil(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
