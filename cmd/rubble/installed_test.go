package main

import (
	"strings"
	"testing"

	"rubble/cmd/internal/command"
	"rubble/scripting/scenario/catalog"
)

// An installed program has no clone beside it, so all that is built in must work from an empty folder.
func TestWhatIsBuiltInNeedsNoClone(t *testing.T) {
	t.Chdir(t.TempDir())
	rubble := func(args ...string) {
		var out strings.Builder
		if err := execute(t.Context(), args, command.Terminal{Out: &out, Err: &out}); err != nil {
			t.Errorf("rubble %s: %v\n%s", strings.Join(args, " "), err, &out)
		}
	}
	for _, listing := range catalog.BuiltIn() {
		rubble("run", listing.Name, "--headless", "--frames=1")
		rubble("new", "my-"+listing.Name, "--from", listing.Name)
		rubble("check", "my-"+listing.Name+"/main_test.lua")
	}
	for _, lesson := range catalog.Lessons() {
		rubble("new", lesson.Name, "--from", lesson.Name)
		rubble("check", lesson.Name+"/main_test.lua")
	}
	for _, listing := range append(catalog.Plugins(), catalog.Graders()...) {
		rubble("check", "cradle", "--use", listing.Name)
	}
}
