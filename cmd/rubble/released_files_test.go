package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rubble/scripting/recording"
	"rubble/scripting/release"
)

// A folder testdata/released/VERSION holds files that the release wrote. They are never written anew.
func releasedFiles(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob("testdata/released/*/" + pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s: %v", pattern, err)
	}
	return paths
}

// recordForRelease adds recordings of the release that is being made, so that the next change of the physics is noticed.
func recordForRelease(t *testing.T) {
	folder := filepath.Join("testdata/released", release.Version())
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatalf("a new release needs a new number in scripting/release: %v", err)
	}
	for _, name := range strings.Fields("accretion cloth freezing galton gas pendulums pile") {
		stdoutOf(t, folder, "rubble", "run", name, "--headless", "--frames", "100", "--record", name+".rubble")
	}
}

func TestReleasedRecordingsPlayToTheirEnd(t *testing.T) {
	if *releasing {
		recordForRelease(t)
	}
	for _, path := range releasedFiles(t, "*.rubble") {
		recorded, err := recording.Parse([]byte(readFile(t, path)))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		output, _ := exec.CommandContext(t.Context(), "rubble", "replay", path, "--headless").CombinedOutput()
		said, then := string(output), recorded.Header.Machine.Release
		if strings.Contains(said, "The replay has the recorded hash") {
			continue
		}
		if !strings.Contains(said, fmt.Sprintf("at frame %d, not %s", recorded.Frames, recorded.End.Hash)) {
			t.Errorf("%s does not play to its end:\n%s", path, said)
		}
		if !strings.Contains(said, "recorded by Rubble "+then+", and the physics has been corrected since") {
			t.Errorf("%s has another hash; say in scripting/release what has been corrected:\n%s", path, said)
		}
	}
}

// The run had a slider, a text field, a click, a throw, keys, a pause, good and broken saves and a restart.
func TestReleasedWindowInputReachesTheScript(t *testing.T) {
	printed, _ := exec.CommandContext(t.Context(), "rubble", "replay", "testdata/released/0.1.0/window.rubble", "--headless").Output()
	const recorded = "init reloaded 0.732 calm key ctrl true key ctrl false click 9 key j true key j false " +
		"reloaded 0.732 gusty reloaded 0.732 gusty reloaded 0.732 gusty key ctrl true init key ctrl false key ctrl true finish 162"
	if got := strings.Join(strings.Fields(string(printed)), " "); got != recorded {
		t.Errorf("got  %s\nwant %s", got, recorded)
	}
}

func TestReleasedDumpsAndParamsOpenWhole(t *testing.T) {
	dir, rubble := rubbleIn(t, `param("bounce", 1) param("name", "") param("file", "")
		world { size = 20, boundary = "wrap" }
		field { file = params.file }
		function init()
		  print(params.bounce, params.name)
		  for b in bodies() do
		    print(("%.17g,"):rep(8):format(b.pos.x, b.pos.y, b.pos.z, b.vel.x, b.vel.y, b.vel.z, b.radius, b.mass))
		  end
		end`)
	const folder = "testdata/released/0.1.0/"
	writeFile(t, filepath.Join(dir, "probe.params"), readFile(t, folder+"tuned.params"))
	_, rows, _ := strings.Cut(readFile(t, folder+"last.csv"), "\n")
	for _, name := range []string{"last.csv", "last.xyz", "trajectory.csv", "trajectory.xyz"} {
		writeFile(t, filepath.Join(dir, name), readFile(t, folder+name))
		params, opened, _ := strings.Cut(rubble("probe.lua --headless --frames 1 --set file="+name), "\n")
		if params != "0.732\tsecond # try" || numbersIn(t, opened) != numbersIn(t, rows) {
			t.Errorf("%s gives %q and\n%s\nwant\n%s", name, params, opened, rows)
		}
	}
}

// numbersIn writes each number of a table in one way.
func numbersIn(t *testing.T, table string) string {
	var numbers []float64
	for cell := range strings.FieldsFuncSeq(table, func(r rune) bool { return r == ',' || r == '\n' }) {
		numbers = append(numbers, decode[float64](t, cell))
	}
	return fmt.Sprint(numbers)
}
