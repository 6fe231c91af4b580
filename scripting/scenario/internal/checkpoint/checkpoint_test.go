package checkpoint

import (
	"os"
	"slices"
	"strings"
	"testing"

	"rubble/engine/saved"
)

// Saving follows the types, so a change to any struct that a run holds is a change to the format.
func TestTheFormatIsAsListed(t *testing.T) {
	text, err := os.ReadFile("testdata/format.txt")
	if err != nil {
		t.Fatal(err)
	}
	listed, stored := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n"), saved.Paths[File]()
	for _, path := range listed {
		if !slices.Contains(stored, path) {
			t.Errorf("checkpoints hold %q, which is no longer read; a renamed field needs its old name in a tag", path)
		}
	}
	for _, path := range stored {
		if strings.HasSuffix(path, " func") || strings.HasSuffix(path, " interface") || strings.HasSuffix(path, " chan") {
			t.Errorf("%s cannot be stored; make it plain data, or tag it as package saved says", path)
		} else if !slices.Contains(listed, path) {
			t.Errorf("new: %s\n\tAdd that to testdata/format.txt if zero is right for older files, or tag it as a cache.", path)
		}
	}
}
