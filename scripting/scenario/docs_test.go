package scenario

import (
	"os"
	"strings"
	"testing"

	"rubble/engine/frame"
)

func TestTheManualsExamplesRunAndReload(t *testing.T) {
	var examples []string
	for _, name := range []string{"scripting.md", "threads.md", "tuning.md"} {
		page, err := os.ReadFile("../../docs/" + name)
		want(t, "error", err, nil)
		examples = append(examples, strings.Split(string(page), "```lua\n")[1:]...)
	}
	want(t, "there are some", len(examples) > 0, true)
	for _, example := range examples {
		script, _, _ := strings.Cut(example, "```")
		r := open(t, script, Options{})
		r.send(frame.Key{Name: "w", Down: true})
		r.step(10)
		r.wantError("")
		r.save(script)
		r.step(1)
		r.wantError("")
	}
}
