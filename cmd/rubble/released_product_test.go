package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"rubble/cmd/internal/bench"
	"rubble/cmd/internal/command"
	"rubble/cmd/internal/output"
	"rubble/scripting/api"
)

func stdoutOf(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var complaint strings.Builder
	run := exec.CommandContext(t.Context(), program, args...)
	run.Dir, run.Stderr = dir, &complaint
	run.Env = append(run.Environ(), "GORACE=atexit_sleep_ms=0")
	text, err := run.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &complaint)
	}
	return string(text)
}

// rubbleIn returns a folder with the scenario probe.lua, and a function that runs the program there.
func rubbleIn(t *testing.T, probe string) (dir string, rubble func(args string) string) {
	dir = t.TempDir()
	writeFile(t, filepath.Join(dir, "probe.lua"), probe)
	return dir, func(args string) string { return stdoutOf(t, dir, "rubble", strings.Fields(args)...) }
}

// luaNames lists the globals that a running script sees, and all that is declared.
func luaNames(t *testing.T, _ names) names {
	_, rubble := rubbleIn(t, `for name, value in pairs(_G) do
		print("global " .. name)
		for key in pairs(type(value) == "table" and value ~= _G and value or {}) do print("global " .. name .. "." .. key) end
	end`)
	found := names{}
	for line := range strings.Lines(rubble("probe.lua --headless --frames 1")) {
		found.add(strings.TrimSpace(line))
	}
	found.addEntries("", api.Reference)
	return found
}

func (n names) addEntries(owner string, entries []api.Entry) {
	for _, entry := range entries {
		path := owner + entry.Name
		n.add(path)
		for i, key := range entry.Args {
			n.addKey(fmt.Sprintf("%s(%d)", path, i+1), key)
		}
		for i, key := range entry.Results {
			n.addKey(fmt.Sprintf("%s()[%d]", path, i+1), key)
		}
		for _, key := range entry.Fields {
			n.addKey(path+"."+key.Name, key)
			if !key.ReadOnly {
				n.add(path+"."+key.Name, "is writable")
			}
		}
		n.addEntries(path+":", entry.Methods)
	}
}

func (n names) addKey(path string, key api.Key) {
	n.add(path)
	for _, word := range key.Words {
		n.add(path, "=", word)
	}
	for _, inner := range key.Keys {
		n.addKey(path+"."+inner.Name, inner)
	}
}

// builtInNames lists the scenarios and plugins with their params, the graders, and the lessons with their numbers.
func builtInNames(t *testing.T, _ names) names {
	_, rubble := rubbleIn(t, "")
	found, kind := names{}, "scenario"
	for line := range strings.Lines(rubble("list")) {
		switch name, _, _ := strings.Cut(strings.TrimSpace(line), " "); name {
		case "":
		case "Plugins,":
			kind = "plugin"
		case "Graders":
			kind = "grader"
		default:
			found.add(kind, name)
			if run, ok := map[string]string{"scenario": "run ", "plugin": "probe.lua --use "}[kind]; ok {
				for param := range decode[struct{ Params map[string]json.RawMessage }](t, rubble(run+name+" --headless --frames 1 --json")).Params {
					found.add(kind, name, "--set", param)
				}
			}
		}
	}
	for _, row := range regexp.MustCompile(`(?m)^ *(\d+) +(\S+)`).FindAllStringSubmatch(rubble("lesson"), -1) {
		found.add("lesson", row[1], row[2])
	}
	return found
}

func flagNames(t *testing.T, _ names) names {
	parser, err := newParser(t.Context(), command.Terminal{Out: io.Discard, Err: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	found := names{}
	for _, node := range parser.Model.Children {
		found.add(node.Name)
		for i := range node.Positional {
			found.add(node.Name, "argument", fmt.Sprint(i+1))
		}
		for _, flag := range node.Flags {
			found.add(node.Name, "--"+flag.Name)
			for choice := range strings.FieldsFuncSeq(flag.Enum, func(r rune) bool { return r == ',' }) {
				found.add(node.Name, "--"+flag.Name, choice)
			}
		}
	}
	return found
}

// outputNames lists the keys of each JSON object and the columns of each table.
func outputNames(t *testing.T, _ names) names {
	dir, rubble := rubbleIn(t, `param("n", 1, { choices = { 1, 2 } })
		lesson { title = "t", question = "q", explanation = "e", param = "n" }
		world { size = 10 }
		function init() spawn {} end
		function update() plot("p", 1) histogram("h", { 1, 2 }) outcome("o", 1) quit() end`)
	found := names{}
	found.addKeys("run --json ", decode[any](t, rubble("probe.lua --headless --json --csv stats.csv --dump last.csv")))
	found.addKeys("lesson --json ", decode[any](t, rubble("lesson probe.lua --headless --json")))
	// Some keys appear only with a window, or with LAMMPS.
	found.addTags("run --json ", reflect.TypeFor[output.Results]())
	found.addTags("bench --json ", reflect.TypeFor[bench.Report]())

	rubble("probe.lua --headless --dump all.csv --every 1")
	rubble("probe.lua --headless --dump last.xyz")
	file := func(name string) string { return readFile(t, filepath.Join(dir, name)) }
	for table, text := range map[string]string{
		"--csv": file("stats.csv"), "--dump": file("last.csv"), "--dump --every": file("all.csv"),
		"sweep": rubble("sweep probe.lua --frames 1 --set n=1,2 --workers 1,2"),
	} {
		header, _, _ := strings.Cut(text, "\n")
		for column := range strings.SplitSeq(header, ",") {
			found.add(table, "column", column)
		}
	}
	for _, key := range regexp.MustCompile(`\w+=|\w+:[SRI]:\d`).FindAllString(file("last.xyz"), -1) {
		found.add("--dump xyz", key)
	}
	return found
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// addKeys lists the paths in a decoded JSON value. The items of a list share one.
func (n names) addKeys(path string, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			n.addKeys(path, item)
		}
	case map[string]any:
		for key, inner := range value {
			n.add(path + "." + key)
			n.addKeys(path+"."+key, inner)
		}
	}
}

// addTags lists the paths that a type can have as JSON.
func (n names) addTags(path string, t reflect.Type) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		n.addTags(path, t.Elem())
	case reflect.Map:
		n.addTags(path+".*", t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
				n.add(path + "." + key)
				n.addTags(path+"."+key, field.Type)
			} else if field.Anonymous {
				n.addTags(path, field.Type)
			}
		}
	}
}
