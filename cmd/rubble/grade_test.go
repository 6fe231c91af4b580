package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// BenchmarkGradeAClass grades 30 hand-ins, all of them right, as those take the longest.
func BenchmarkGradeAClass(b *testing.B) {
	const class, rightSamples = 30, 2
	for _, exercise := range []string{"lock", "bounded-buffer"} {
		b.Run(exercise, func(b *testing.B) {
			samples, err := txtar.ParseFile("../internal/grade/testdata/" + exercise + ".txtar")
			if err != nil {
				b.Fatal(err)
			}
			folder, args := b.TempDir(), []string{"grade", exercise}
			for i := range class {
				args = append(args, filepath.Join(folder, fmt.Sprint(i, ".lua")))
				if err := os.WriteFile(args[len(args)-1], samples.Files[i%rightSamples].Data, 0o600); err != nil {
					b.Fatal(err)
				}
			}
			for b.Loop() {
				// TestMain has put the program on the path.
				if out, err := exec.Command("rubble", args...).CombinedOutput(); err != nil || !strings.Contains(string(out), "30 passed") {
					b.Fatalf("%v\n%s", err, out)
				}
			}
		})
	}
}
