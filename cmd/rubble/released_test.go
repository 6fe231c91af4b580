package main

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var releasing = flag.Bool("release", false, "add today's names and recordings to testdata/released")

// names is a set of the lines of a list.
type names map[string]bool

func (n names) add(words ...string) { n[strings.Join(words, " ")] = true }

// A program written against a release keeps working, so no line of testdata/released may go. New names pass.
// At a release, add them with: go test ./cmd/rubble -run Released -release
func TestReleasedNamesRemain_NoRace(t *testing.T) {
	for list, gather := range map[string]func(t *testing.T, released names) names{
		"go": goNames, "lua": luaNames, "builtins": builtInNames, "flags": flagNames, "outputs": outputNames,
	} {
		t.Run(list, func(t *testing.T) {
			t.Parallel()
			path, released := "testdata/released/"+list+".txt", names{}
			for line := range strings.Lines(readFile(t, path)) {
				released.add(strings.TrimSpace(line))
			}
			today := gather(t, released)
			for _, name := range slices.Sorted(maps.Keys(released)) {
				if !today[name] {
					t.Errorf("released, but gone or changed: %s", name)
				}
			}
			if *releasing {
				maps.Copy(released, today)
				writeFile(t, path, strings.Join(slices.Sorted(maps.Keys(released)), "\n")+"\n")
			} else if len(released) == 0 {
				t.Errorf("%s is empty", path)
			}
		})
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
