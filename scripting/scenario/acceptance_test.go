package scenario

import (
	"path/filepath"
	"testing"

	"rubble/scripting/scenario/catalog"
)

// bin/test runs all of these scenarios with "rubble test". Some run here too, for the race detector.
func TestAcceptance(t *testing.T) {
	for pattern, frames := range map[string]int{
		"core_*": 10000, "native_*": 10000, "scene_flat": 10000, "time_*": 1000,
		"threads_*": 1, "fault_lammps_dump": 1, "fault_extended_xyz": 1, "fault_one_layer": 1,
	} {
		runAcceptance(t, pattern, frames)
	}
}

func runAcceptance(t *testing.T, pattern string, frames int) {
	t.Helper()
	paths, err := filepath.Glob("testdata/acceptance/" + pattern + "_test.lua")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := catalog.Find(path)
			want(t, "Find", err, nil)
			s, err := Open(Options{Source: source, Frames: frames, Limits: patient})
			want(t, "Open", err, nil)
			defer s.Close()
			want(t, "Run", s.Run(t.Context()), nil)
			want(t, "quit", s.Quit(), true)
		})
	}
}
