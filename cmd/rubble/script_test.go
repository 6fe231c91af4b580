package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rubble": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "cgo" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return build.Default.CgoEnabled, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": jsonPaths, "await": await, "picture": picture,
		},
	})
}

// exits STATUS ARGS... runs rubble and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("rubble", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit status %d, want %s and no Go stack", status, args[0])
	}
}

// json FILE [KEY] reads one JSON object, and prints a line "path=value" for each value whose path begins with KEY.
func jsonPaths(ts *testscript.TestScript, _ bool, args []string) {
	text, prefix := ts.ReadFile(args[0]), strings.Join(args[1:], "")
	var list func(path string, value json.RawMessage)
	list = func(path string, value json.RawMessage) {
		if value[0] != '{' {
			if strings.HasPrefix(path, prefix) {
				fmt.Fprintf(ts.Stdout(), "%s=%s\n", path, value)
			}
			return
		}
		var object map[string]json.RawMessage
		ts.Check(json.Unmarshal(value, &object))
		for _, key := range slices.Sorted(maps.Keys(object)) {
			list(strings.TrimPrefix(path+"."+key, "."), object[key])
		}
	}
	if !strings.HasPrefix(text, "{") {
		ts.Fatalf("not a JSON object: %.80q", text)
	}
	list("", json.RawMessage(text))
}

// await FILE PATTERN waits until the file matches.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[1])
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		text, _ := os.ReadFile(ts.MkAbs(args[0])) // it may not exist yet
		if pattern.Match(text) {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("no %s in %s:\n%s", args[1], args[0], text)
		}
	}
}

// picture FILE prints the size of a PNG, and whether its middle is red.
func picture(ts *testscript.TestScript, _ bool, args []string) {
	image, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	size := image.Bounds().Size()
	red, green, blue, _ := image.At(size.X/2, size.Y/2).RGBA()
	fmt.Fprintf(ts.Stdout(), "%dx%d red=%t\n", size.X, size.Y, red > 0x2000 && red > 3*(green+blue)/2)
}
