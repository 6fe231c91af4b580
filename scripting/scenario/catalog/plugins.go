package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
)

// Plugins lists the built-in plugins by name.
func Plugins() []frame.Listing { return listPlugins(api.BuiltInPlugins()) }

// Graders lists the built-in graders by name.
func Graders() []frame.Listing { return listPlugins(api.BuiltInGraders()) }

func listPlugins(names []string) (listings []frame.Listing) {
	for _, name := range names {
		file, _ := api.BuiltInPlugin(name) // it was just listed
		listings = append(listings, frame.Listing{Name: name, Summary: summary(file.Text)})
	}
	return listings
}

// FindPlugin returns the built-in plugin of that name or, failing that, the one at that path.
// It never looks in the scenario's folder, whose owner could put another grader there.
func FindPlugin(given string) (Source, error) {
	if _, isBuiltIn := api.BuiltInPlugin(given); isBuiltIn {
		return Source{Name: given}, nil
	}
	for _, path := range []string{given, given + ".lua"} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return Source{Name: strings.TrimSuffix(filepath.Base(path), ".lua"), Path: filepath.Clean(path)}, nil
		}
	}
	names := append(api.BuiltInPlugins(), api.BuiltInGraders()...)
	message := fmt.Sprintf("there is no file or built-in plugin %q (built in: %s)", given, strings.Join(names, ", "))
	return notFound(message, nearestScript(given, names))
}
