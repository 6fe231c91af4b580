package sandbox_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rubble/scripting/sandbox"
)

var programs = flag.Int("programs", 100, "how many random programs to compare with lua5.1")

func TestRandomProgramsAgreeWithLua51(t *testing.T) {
	const batch = 10 // to each start of lua5.1
	lines := 0
	for first := 0; first < *programs && !t.Failed(); first += batch {
		source := prelude
		for seed := first; seed < first+batch; seed++ {
			source += randomProgram(seed)
		}
		var got []string
		mustRun(t, newState(t, sandbox.Options{Print: func(line string) { got = append(got, line) }}), source)
		compareOutput(t, source, append(got, ""), strings.Split(oracle(t, source), "\n"))
		lines += len(got)
	}
	t.Logf("%d lines compared", lines)
	if lines < 10**programs && !t.Failed() {
		t.Error("the programs print too little to show anything")
	}
}

func compareOutput(t *testing.T, source string, got, want []string) {
	seed := ""
	for i := range min(len(got), len(want)) {
		if strings.HasPrefix(want[i], "seed ") {
			seed = want[i]
		}
		if got[i] != want[i] {
			path := filepath.Join(t.ArtifactDir(), "test.lua")
			if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
				t.Error(err)
			}
			t.Errorf("%s, output line %d of %s (-artifacts keeps it):\n got %s\nwant %s", seed, i+1, path, got[i], want[i])
			return
		}
	}
}

// Dropping a piece of a program gives the kind of mistake that people save.
func TestSyntaxErrorsAgreeWithLua51(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := newState(t, sandbox.Options{})
	var damaged []string
	var script strings.Builder
	for seed := range 3 * *programs {
		source := expand(random, "block", 4) + expand(random, "body", 3+seed%3)
		from := random.IntN(len(source))
		source = source[:from] + source[min(from+1+random.IntN(3), len(source)):]
		damaged = append(damaged, source)
		fmt.Fprintf(&script, "print(loadstring([==[%s]==]) ~= nil)\n", source)
	}
	for i, want := range strings.Fields(oracle(t, script.String())) {
		if _, err := s.Compile("test.lua", damaged[i]); fmt.Sprint(err == nil) != want {
			t.Errorf("lua5.1 compiles it: %s; got %v\n%s", want, err, damaged[i])
		}
	}
}
