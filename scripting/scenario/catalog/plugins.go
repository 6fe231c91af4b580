package catalog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// Plugins lists the built-in plugins by name.
func Plugins() []Listing { return listPlugins(api.BuiltInPlugins()) }

// Graders lists the built-in graders by name.
func Graders() []Listing { return listPlugins(api.BuiltInGraders()) }

func listPlugins(names []string) (listings []Listing) {
	for _, name := range names {
		file, _ := api.BuiltInPlugin(name) // it was just listed
		listings = append(listings, Listing{Name: name, Summary: summary(file.Text)})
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
	neighbours, _ := filepath.Glob(filepath.Join(filepath.Dir(given), "*.lua"))
	if near := sandbox.Suggest(given, append(neighbours, names...)); near != "" {
		message += fmt.Sprintf("; did you mean %q?", near)
	}
	return Source{}, errors.New(message)
}
