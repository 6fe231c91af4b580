package sandbox_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
	"go.uber.org/goleak"

	"rubble/scripting/sandbox"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// newState is patient unless told otherwise, since the race detector slows Lua tenfold.
func newState(t testing.TB, o sandbox.Options) *sandbox.State {
	if o.Limits.Time == 0 {
		o.Limits.Time = time.Minute
	}
	s := sandbox.New(o)
	t.Cleanup(s.Close)
	return s
}

func run(s *sandbox.State, source string) (lua.LValue, error) {
	fn, err := s.Compile("test.lua", source)
	if err != nil {
		return nil, err
	}
	return s.Call(fn)
}

func mustRun(t testing.TB, s *sandbox.State, source string) lua.LValue {
	t.Helper()
	result, err := run(s, source)
	if err != nil {
		t.Fatal(scriptError(t, err).Report())
	}
	return result
}

func mustFail(t testing.TB, s *sandbox.State, source string) *sandbox.Error {
	t.Helper()
	_, err := run(s, source)
	return scriptError(t, err)
}

func scriptError(t testing.TB, err error) *sandbox.Error {
	t.Helper()
	e, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		t.Fatalf("got %v, want a script error", err)
	}
	return e
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// oracle runs source in lua5.1, under the name that run gives it, and returns the output.
func oracle(t *testing.T, source string) string {
	t.Helper()
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	command := exec.CommandContext(t.Context(), "lua5.1", "-e", `assert(loadstring(io.read("*a"), "@test.lua"))()`)
	command.Stdin = strings.NewReader(source)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lua5.1: %v\n%s", err, output)
	}
	return string(output)
}

func TestLanguage_NoRace(t *testing.T) {
	for _, name := range []string{"variables.lua", "libraries.lua", "tables.lua"} {
		source := read(t, filepath.Join("testdata", "language", name))
		t.Run(name, func(t *testing.T) { mustRun(t, newState(t, sandbox.Options{}), source) })
		t.Run(name+" in lua5.1", func(t *testing.T) { oracle(t, source) })
	}
}

func TestErrors(t *testing.T) {
	for name, limits := range map[string]sandbox.Limits{
		"runtime.txt": {}, "syntax.txt": {},
		"time.txt": {Time: 20 * time.Millisecond},
		"size.txt": {Memory: 16 << 20, String: 2 << 20},
	} {
		for i, chunk := range strings.Split(read(t, filepath.Join("testdata", "errors", name)), "\n---\n")[1:] {
			t.Run(fmt.Sprint(name, "/", i+1), func(t *testing.T) { checkChunk(t, limits, chunk) })
		}
	}
}

func checkChunk(t *testing.T, limits sandbox.Limits, chunk string) {
	before, after, _ := strings.Cut(chunk, "--> ")
	message, _, _ := strings.Cut(after, "\n")
	line := strings.Count(before, "\n") + 1
	s := newState(t, sandbox.Options{Limits: limits})
	got := mustFail(t, s, chunk)
	if want := fmt.Sprintf("test.lua:%d: %s", line, message); !strings.HasPrefix(got.Error(), want) {
		t.Errorf("%s\n got %v\nwant %s", chunk, got, want)
	}
	if !strings.Contains(got.SourceLine, "-->") {
		t.Errorf("the source line is %q", got.SourceLine)
	}
	if want := strings.HasSuffix(message, " limit"); want && !got.Limit {
		t.Error("Limit is not set")
	}
	if want := message == "time limit" || message == "memory limit"; got.Varies != want {
		t.Errorf("Varies is %v for %v", got.Varies, got)
	}
	if result := mustRun(t, s, "return 1 + 1"); result != lua.LNumber(2) {
		t.Errorf("the next call gave %v", result)
	}
}

func TestOversizedSource(t *testing.T) {
	const many = 100_000
	for want, sources := range map[string][]string{
		"nested more than": {
			"x = " + strings.Repeat("(", many), "x = " + strings.Repeat("{", many), strings.Repeat("do ", many),
			"x = " + strings.Repeat("not ", many), "x = " + strings.Repeat("x .. ", many), strings.Repeat("function f() ", many),
		},
		"expression is too long": {
			"x = x" + strings.Repeat("+x", many), "x = x" + strings.Repeat(".x", many),
			"x" + strings.Repeat("()", many), "if x" + strings.Repeat(" or x", many) + " then end",
		},
		"more than 250 local": {strings.Repeat("local x ", 300), "f(" + strings.Repeat("1,", 300) + "1)"},
		"block is too long":   {"while x do " + strings.Repeat("x=1 ", many) + "end"},
		"size limit":          {strings.Repeat(" ", 3<<20)},
	} {
		for _, source := range sources {
			if got := mustFail(t, newState(t, sandbox.Options{}), source); got.Line != 1 || !strings.Contains(got.Message, want) {
				t.Errorf("%.30s...: got %v, want %q", source, got, want)
			}
		}
	}
}

// A long table needs more constants and batches than fit in an instruction's operands.
func TestLongTable(t *testing.T) {
	var source strings.Builder
	source.WriteString("local t = {")
	for i := range 30_000 {
		fmt.Fprintf(&source, "%d.5,", i)
	}
	source.WriteString(`late = "x"} g = t.late:upper() return #t .. " " .. t[30000] + 0.25 .. g`)
	if got := mustRun(t, newState(t, sandbox.Options{}), source.String()); got != lua.LString("30000 29999.75X") {
		t.Errorf("got %v", got)
	}
}

// Half-saved files: every prefix compiles or fails with a line, and none crashes.
func TestEveryPrefixOfAFile(t *testing.T) {
	source := read(t, "testdata/language/libraries.lua")
	s := newState(t, sandbox.Options{})
	for end := 0; end < len(source); end += 7 {
		if _, err := s.Compile("test.lua", source[:end]); err != nil {
			if e := scriptError(t, err); e.SourceLine == "" || strings.Contains(e.Message, "internal") {
				t.Fatalf("after %d bytes: %s", end, e.Report())
			}
		}
	}
}
