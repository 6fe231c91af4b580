package scenario

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
)

func TestBuiltInScenariosCheckCleanly(t *testing.T) {
	want(t, "there are some", len(catalog.BuiltIn()) > 0, true)
	for _, listing := range catalog.BuiltIn() {
		source, err := catalog.Find(listing.Name)
		want(t, "Find", err, nil)
		warnings, err := Check(source, Options{})
		if err != nil || len(warnings) > 0 || listing.Summary == "" {
			t.Errorf("%s: error %v, warnings %q, summary %q", listing.Name, err, warnings, listing.Summary)
		}
	}
}

func wantFailure(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
}

func TestFindSuggests(t *testing.T) {
	_, err := catalog.Find("astroids")
	wantFailure(t, err, `did you mean "asteroids"?`)
	path := newRig(t).write("mine.lua", "")
	_, err = catalog.Find(strings.TrimSuffix(path, ".lua"))
	wantFailure(t, err, `mine.lua"?`)
	_, err = catalog.Find(filepath.Dir(path))
	wantFailure(t, err, "is not a file")
}

func TestCheckWarnsOfMisspeltHooks(t *testing.T) {
	path := newRig(t).write("main.lua", `function udpate() end
		function onCollision() end
		function on_tick() end
		function finish() on_score() end
		function on_score() end
		function spiral() end`)
	warnings, err := Check(catalog.Source{Path: path}, Options{})
	want(t, "error", err, nil)
	want(t, "warnings", len(warnings), 3)
	for i, text := range []string{`:1: udpate is not a hook, so nothing calls it; did you mean "update"?`, `"on_collision"?`, ":3: on_tick"} {
		wantFailure(t, errors.New(warnings[i]), text)
	}
}

func TestCheckWarnsOfAMaterialThatNothingHas(t *testing.T) {
	path := newRig(t).write("main.lua", `spawn { material = "argon" } spawn { material = "kind" .. 1 }
		potential(function(r) return 1 / r end, { between = { "argn", "argn" } })
		response { between = { "argon", "glass" }, kind = "ignore" }
		response { between = { "kind1", "later" }, kind = "merge" } -- between = { "in", "comments" }
		function on_key() spawn { material = "later" } end`)
	warnings, err := Check(catalog.Source{Path: path}, Options{})
	want(t, "error", err, nil)
	want(t, "warnings", len(warnings), 2)
	for i, text := range []string{`:2: between names the material "argn", but no body or wall has it; did you mean "argon"?`, `"glass"`} {
		wantFailure(t, errors.New(warnings[i]), text)
	}
}

func TestFilesStayInTheFolderAndWithinTheLimit(t *testing.T) {
	r := newRig(t)
	r.must(os.Symlink(newRig(t).write("other.lua", "return 1"), filepath.Join(r.dir, "link.lua")))
	wantFailure(t, r.open(`require("link")`, Options{}), "escapes")
	r.write("large.lua", strings.Repeat(" ", 101))
	wantFailure(t, r.open(`require("large")`, Options{Limits: sandbox.Limits{FileSize: 100}}), "limit of 100 bytes")
	r.write("marked.lua", "\ufeffprint('read')\r\n")
	r.must(r.open(`require("marked")`, Options{}))
	r.wantPrinted("read")
}
