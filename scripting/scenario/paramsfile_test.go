package scenario

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rubble/engine/frame"
)

const tunable = `param("e", 0.5, { min = 0, max = 1 }) param("word", "a") field { count = 9, dispersion = params.e }
	threads { fault = "torn_write" }`

func TestTheNextRunReadsWhatWasSaved(t *testing.T) {
	options := Options{Pictured: true, OwnParams: true, WriteFile: writePlainly}
	r := open(t, tunable, options)
	r.send(
		frame.SetControl{Name: "e", Value: "0.30000000000000004"}, frame.SetControl{Name: "word", Value: "b # c"},
		frame.SetControl{Name: "world.gravity", Value: "{0, -1, 0}"}, frame.SetControl{Name: "threads.fault", Value: "none"},
		frame.SetControl{Name: "look.box", Value: "false"}, frame.SetControl{Name: "world.G", Value: "1"}, frame.SaveParams{},
	)
	path := filepath.Join(r.dir, "main.params")
	r.wantNotice("Saved 5 tuned values to " + path)
	text, err := os.ReadFile(path)
	r.must(err)
	want(t, "the file", string(text),
		"rubble params 1\ne = 0.30000000000000004\nword = \"b # c\"\nthreads.fault = none\nworld.gravity = 0, -1, 0\nlook.box = false\n")

	next := &rig{t: t, dir: r.dir}
	next.must(next.open(tunable, options))
	next.wantNotice("Using the tuned values in " + path)
	for _, c := range r.drawn().Controls {
		next.wantControl(c.Name, c.Value, c.Tuned)
	}
	want(t, "hash", next.Sim().Hash(), r.Sim().Hash())

	next.send(frame.ResetControl{}, frame.SaveParams{})
	text, err = os.ReadFile(path)
	r.must(err)
	want(t, "the file after a reset", string(text), "rubble params 1\n")
}

func TestFlagsWinOverTheParamsFile(t *testing.T) {
	r, seed := newRig(t), int64(4)
	path := r.write("tuned.txt", "e = 9\nword = b\nworld.seed = 3\nworld.dt = 0.5")
	r.must(r.open(tunable, Options{Params: path, Set: map[string]string{"e": "1"}, Seed: &seed}))
	for name, value := range map[string]string{"e": "1", "word": "b", "world.seed": "4", "world.dt": "0.5"} {
		r.wantControl(name, value, true)
	}
}

func TestAFlatWorldTakesTwoTypedNumbers(t *testing.T) {
	r := newRig(t)
	options := Options{Params: r.write("main.params", "world.gravity = 0, -2"), Pictured: true}
	r.must(r.open(`world { flat = true }`, options))
	r.wantControl("world.gravity", "0, -2, 0", true)
	r.set("world.size", "{30, 20}")
	r.wantControl("world.size", "30, 20, 30", true)

	r = &rig{t: t, dir: r.dir}
	options.Watch = true
	wantFailure(t, r.open(`spawn {}`, options), "main.params:1: world.gravity is")
	r = open(t, `spawn {}`, pictured)
	r.send(frame.SetControl{Name: "world.gravity", Value: "0 1"})
	r.wantNotice("two will do after world { flat = true }")
}

func TestAParamsFileThatDoesNotFit(t *testing.T) {
	for line, reason := range map[string]string{
		"e = 0,5":            `e is "0,5"; it must be a number from 0 to 1`,
		"wrod = 1":           `did you mean "word"?`,
		"threads.mod = 1":    `did you mean "threads.mode"?`,
		"threads.mode = two": `threads.mode is "two"`,
	} {
		r := newRig(t)
		path := r.write("main.params", "word = b\n"+line)
		err := r.open(tunable, Options{Params: path})
		wantFailure(t, err, path+":2: ")
		wantFailure(t, err, reason)
		_, isMisuse := errors.AsType[*UsageError](err)
		want(t, "it is a usage error", isMisuse, true)
		if strings.HasPrefix(line, "threads.mode") {
			continue // no script could take it
		}
		r.must(r.open(tunable, Options{Params: path, Watch: true, Pictured: true}))
		r.wantNotice(reason)
		r.wantControl("word", "b", true)
		r.wantControl("e", "0.5", false)
	}
}

func TestASaveThatFailsLosesNothing(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.dir, "later.txt")
	r.must(r.open(tunable, Options{Params: path, Pictured: true, WriteFile: writePlainly}))
	r.write("later.txt", "Dear diary")
	r.send(frame.SetControl{Name: "e", Value: "1"}, frame.SaveParams{})
	r.wantNotice("Not saved: " + path + ":1:")
	text, err := os.ReadFile(path)
	r.must(err)
	want(t, "the file", string(text), "Dear diary")
	r.wantControl("e", "1", true)
}
