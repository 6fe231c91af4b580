package api

import (
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
	"rubble/scripts"
)

const pluginFolder, graderFolder = "plugins", "graders"

// BuiltInPlugins returns the names of the built-in plugins, in order.
func BuiltInPlugins() []string { return pluginsIn(pluginFolder) }

// BuiltInGraders returns the names of the built-in plugins that grade the lessons' exercises, in order.
func BuiltInGraders() []string { return pluginsIn(graderFolder) }

func pluginsIn(folder string) (names []string) {
	files, _ := scripts.Files.ReadDir(folder) // the folder is embedded, so this cannot fail
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".lua"))
	}
	return names
}

// BuiltInPlugin returns the built-in plugin or grader of that name, if there is one.
func BuiltInPlugin(name string) (PluginFile, bool) {
	text, err := scripts.Files.ReadFile(pluginFolder + "/" + name + ".lua")
	if err != nil {
		text, err = scripts.Files.ReadFile(graderFolder + "/" + name + ".lua")
	}
	return PluginFile{Name: name, Path: "built-in/" + name + ".lua", Text: string(text), builtIn: true}, err == nil
}

var (
	optionAnnotation = regexp.MustCompile(`(?m)^---@field (\w+)\? (\S+)`)
	annotatedTypes   = map[string]Type{"number": Number, "string": String, "vec3|number[]": Vector, "string|number[]": Color, "boolean": Boolean, "string[]": Pair}
)

// checkOptions checks a built-in plugin's options against its annotations, so that editors and errors agree.
func checkOptions(c call, file *PluginFile, options *lua.LTable) {
	var keys []Key
	for _, match := range optionAnnotation.FindAllStringSubmatch(file.Text, -1) {
		keys = append(keys, Key{Name: match[1], Type: annotatedTypes[match[2]]})
	}
	for name, given := range sandbox.Pairs(options) {
		key := c.KeyOf(keys, "plugin "+file.Name, name)
		if _, err := key.Check(given); err != nil && given != lua.LFalse {
			c.Raise("plugin %s: %s %v", file.Name, key.Name, err)
		}
	}
}
