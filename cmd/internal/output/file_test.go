package output

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectOnly(t *testing.T, path, content string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if got, _ := os.ReadFile(path); string(got) != content || len(entries) != 1 {
		t.Fatalf("the file holds %.20q, want %q; its folder holds %v", got, content, entries)
	}
}

func text(content string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, writeErr := io.WriteString(w, content)
		return errors.Join(writeErr, err)
	}
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	file, err := Prepare(path)
	must(t, err)
	expectOnly(t, path, "old")

	err = file.Write(text(strings.Repeat("half", 1<<16), errors.New("no space left")))
	if err == nil || err.Error() != "cannot write "+path+": no space left" {
		t.Errorf("got %v", err)
	}
	expectOnly(t, path, "old")

	must(t, file.Write(text("new", nil)))
	expectOnly(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the mode changed: %v, %v", info, err)
	}
}

func TestALinkStaysALink(t *testing.T) {
	link, target := filepath.Join(t.TempDir(), "latest.csv"), filepath.Join(t.TempDir(), "a.csv")
	must(t, os.Symlink(target, link))
	file, err := Prepare(link)
	must(t, err)
	for _, content := range []string{"first", "second"} {
		must(t, file.Write(text(content, nil)))
		expectOnly(t, target, content)
	}
}

func TestUnwritablePathsAreRefused(t *testing.T) {
	folder := t.TempDir()
	refusals := map[string]string{folder: "it is a folder", filepath.Join(folder, "no", "a.csv"): "there is no folder " + filepath.Join(folder, "no")}
	if os.Geteuid() != 0 { // root may write anything
		locked := filepath.Join(folder, "locked.csv")
		must(t, os.WriteFile(locked, nil, 0o400))
		refusals[locked] = "permission denied"
	}
	for path, want := range refusals {
		if _, err := Prepare(path); err == nil || err.Error() != "cannot write "+path+": "+want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNumbersThatJSONLacksAreNull(t *testing.T) {
	got, err := json.Marshal([]number{0.1, number(math.Inf(1)), number(math.NaN())})
	if string(got) != "[0.1,null,null]" {
		t.Errorf("got %s, %v", got, err)
	}
}
