package api_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

// TestScripts runs each chunk of testdata/*.lua as a scenario, beside the files of testdata/folder. A line
// of "---" parts the chunks. A chunk must fail at the line that ends in "-- error: TEXT", with TEXT in its
// message. Without such a line it must not fail, and if it has hooks they must reach quit().
func TestScripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.lua")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/folder")); err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		above := 0
		for chunk := range strings.SplitSeq(string(text), "\n---\n") {
			t.Run(fmt.Sprintf("%s:%d", filepath.Base(path), above+1), func(t *testing.T) {
				checkChunk(t, filepath.Join(dir, filepath.Base(path)), strings.Repeat("\n", above)+chunk)
			})
			above += strings.Count(chunk, "\n") + 2
		}
	}
}

func checkChunk(t *testing.T, path, chunk string) {
	if err := os.WriteFile(path, []byte(chunk), 0o600); err != nil {
		t.Fatal(err)
	}
	quit, err := run(path)
	before, after, fails := strings.Cut(chunk, "-- error: ")
	if !fails {
		if err != nil {
			t.Fatal(err)
		}
		if !quit && (strings.Contains(chunk, "function init") || strings.Contains(chunk, "function update")) {
			t.Fatal("it never reached quit()")
		}
		return
	}
	place := fmt.Sprintf("%s:%d: ", path, strings.Count(before, "\n")+1)
	text, _, _ := strings.Cut(after, "\n")
	if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), text) {
		t.Fatalf("\n got %v\nwant %s...%s", err, place, text)
	}
}

func run(path string) (quit bool, err error) {
	source, err := catalog.Find(path)
	if err != nil {
		return false, err
	}
	s, err := scenario.Open(scenario.Options{Source: source, Frames: 300, Limits: sandbox.Limits{Bodies: 5000, Time: time.Minute}})
	if err != nil {
		return false, err
	}
	defer s.Close()
	err = s.Run(context.Background())
	return s.Quit(), err
}
