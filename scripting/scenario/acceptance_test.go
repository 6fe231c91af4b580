package scenario

import (
	"path/filepath"
	"testing"

	"rubble/scripting/scenario/catalog"
)

// bin/test runs all of these scenarios with "rubble test". The quick ones run here too, for the race detector.
func TestAcceptance(t *testing.T) {
	for _, kind := range []string{"core", "native", "threads", "time"} {
		runAcceptance(t, kind)
	}
}

func runAcceptance(t *testing.T, kind string) {
	t.Helper()
	paths, err := filepath.Glob("testdata/acceptance/" + kind + "_*_test.lua")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := catalog.Find(path)
			want(t, "Find", err, nil)
			s, err := Open(Options{Source: source, Frames: 10000, Limits: patient})
			want(t, "Open", err, nil)
			defer s.Close()
			want(t, "Run", s.Run(t.Context()), nil)
			want(t, "quit", s.Quit(), true)
		})
	}
}
