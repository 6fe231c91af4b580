package api

import (
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripts"
)

const pluginFolder, graderFolder = "plugins", "graders"

// BuiltInPlugins returns the names of the built-in plugins, in order.
func BuiltInPlugins() []string { return pluginsIn(pluginFolder) }

// BuiltInGraders returns the names of the built-in plugins that grade the lessons' exercises, in order.
func BuiltInGraders() []string { return pluginsIn(graderFolder) }

func pluginsIn(folder string) []string {
	files, _ := scripts.Files.ReadDir(folder) // the build fails without it
	var names []string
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
	annotatedTypes   = map[string]Type{"number": Number, "string": String, "vec3|number[]": Vector, "string|number[]": Color}
)

// checkOptions holds a built-in plugin's options to its annotations, so that editors and errors agree.
func (c call) checkOptions(file *PluginFile, options *lua.LTable) {
	var keys []Key
	for _, match := range optionAnnotation.FindAllStringSubmatch(file.Text, -1) {
		keys = append(keys, Key{Name: match[1], Type: annotatedTypes[match[2]]})
	}
	for name, given := range entries(options) {
		key := c.keyOf(keys, "plugin "+file.Name, name)
		if _, err := key.check(given); err != nil && given != lua.LFalse {
			c.raise("plugin %s: %s %v", file.Name, key.Name, err)
		}
	}
}
