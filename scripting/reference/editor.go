package reference

import (
	"fmt"
	"strings"

	"rubble/scripting/api"
)

// Where a scenario's folder keeps what its editor reads.
const (
	AnnotationsFile = "annotations/rubble.lua"
	SettingsFile    = ".luarc.json"
)

// AreAnnotations reports whether a text is what Annotations returns, in this version or another.
func AreAnnotations(text string) bool {
	return strings.Contains(text, "-- Rubble's names, for lua-language-server.")
}

// Settings returns the settings under which lua-language-server sees what a scenario sees.
func Settings() string {
	var hooks []string
	for _, entry := range api.Reference {
		if entry.Kind == api.Hook {
			hooks = append(hooks, entry.Name)
		}
	}
	// Only the hooks may be lower-case globals, so that a misspelt one is marked.
	return fmt.Sprintf(`{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "runtime.path": ["?.lua"],
  "workspace.library": ["annotations"],
  "workspace.checkThirdParty": "Disable",
  "diagnostics.globals": ["%s"],
  "diagnostics.severity": { "lowercase-global": "Warning" }
}
`, strings.Join(hooks, `", "`))
}
