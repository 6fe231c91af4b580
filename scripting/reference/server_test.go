package reference_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rubble/scripting/reference"
	"rubble/scripts"
)

// One line of the server's report: file, line and message.
var problem = regexp.MustCompile(`([\w-]+\.lua):(\d+):\d+ \[\w+\] (.*)`)

// check runs lua-language-server over some files, beside those that "rubble new" writes for it.
func check(t *testing.T, files fs.FS) (problems [][]string) {
	t.Helper()
	server, err := exec.LookPath("lua-language-server")
	if err != nil {
		t.Skip("lua-language-server is not on the PATH; bin/test installs it")
	}
	folder, scratch := t.TempDir(), t.TempDir()
	must(t, os.CopyFS(folder, files))
	for name, text := range reference.EditorFiles() {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	// It fails if it finds a problem, so its last line tells whether it ran.
	out, _ := exec.Command(server, "--check", folder, "--checklevel=Warning", "--logpath", scratch, "--metapath", scratch).CombinedOutput()
	report := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(string(out), "")
	problems = problem.FindAllStringSubmatch(report, -1)
	if !strings.Contains(report, "Diagnosis complete") || len(problems) == 0 && !strings.Contains(report, "no problems found") {
		t.Fatalf("the server said:\n%s", report)
	}
	return problems
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheServerFindsNothingWrongInWhatIsBuiltIn(t *testing.T) {
	for _, folder := range []string{"scenarios", "plugins", "lessons", "graders", "starter"} {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			files, err := fs.Sub(scripts.Files, folder)
			must(t, err)
			for _, found := range check(t, files) {
				t.Error(found[0])
			}
		})
	}
}

func TestTheServerMarksEachMistakeAndNothingElse(t *testing.T) {
	text, err := os.ReadFile("testdata/mistakes.lua")
	must(t, err)
	messages := map[string]string{}
	for _, found := range check(t, os.DirFS("testdata")) {
		messages[found[2]] += found[3]
	}
	for i, line := range strings.Split(string(text), "\n") {
		_, wanted, isMistake := strings.Cut(line, "--> ")
		if got := messages[fmt.Sprint(i+1)]; isMistake != (got != "") || !strings.Contains(got, wanted) {
			t.Errorf("line %d: %s\ngot %q", i+1, line, got)
		}
	}
}
