package reference

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// settingsFile is where lua-language-server looks for a folder's settings.
const settingsFile = ".luarc.json"

// Stamp marks the files that a later version may overwrite.
const Stamp = `-- Written by "rubble new". After an upgrade, "rubble new DIR --editor" writes it anew.`

// The name does not end in .lua, or the server would treat the file as part of the scenario.
const pluginFile = "annotations/hooks.plugin"

//go:embed hooks.lua
var hooksPlugin string

// EditorFiles returns what lua-language-server needs to see what a scenario sees, by name within the scenario's folder.
func EditorFiles() map[string]string {
	var names, types []string
	for _, entry := range api.Reference {
		if entry.Kind != api.Hook {
			continue
		}
		names = append(names, strconv.Quote(entry.Name))
		var args []string
		for _, arg := range entry.Args {
			args = append(args, strconv.Quote(typeOf(&arg, read)))
		}
		if args != nil {
			types = append(types, fmt.Sprintf("%s = { %s },", entry.Name, strings.Join(args, ", ")))
		}
	}
	var withheld []string
	for _, name := range sandbox.Withheld() {
		withheld = append(withheld, fmt.Sprintf("[%q] = true,", name))
	}
	lists := strings.NewReplacer("-- HOOKS", strings.Join(types, "\n  "), "-- WITHHELD", strings.Join(withheld, "\n  "))
	return map[string]string{
		"annotations/rubble.lua": annotations(),
		pluginFile:               Stamp + "\n" + lists.Replace(hooksPlugin),
		// Only the hooks may be lower-case globals, so that a misspelt one is marked. Two files may declare one attribute.
		settingsFile: fmt.Sprintf(`{
  "runtime.version": "Lua 5.1",
  "runtime.builtin": { "io": "disable", "os": "disable", "debug": "disable" },
  "runtime.path": ["?.lua", "?/init.lua"],
  "runtime.plugin": %q,
  "workspace.library": ["annotations"],
  "workspace.checkThirdParty": "Disable",
  "diagnostics.globals": [%s],
  "diagnostics.disable": ["duplicate-doc-field"],
  "diagnostics.severity": { "lowercase-global": "Warning" }
}
`, pluginFile, strings.Join(names, ", ")),
	}
}
