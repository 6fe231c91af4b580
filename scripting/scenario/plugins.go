package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rubble/scripting/api"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// Plugins lists the built-in plugins by name.
func Plugins() []Listing { return listPlugins(api.BuiltInPlugins()) }

// Graders lists the built-in graders by name.
func Graders() []Listing { return listPlugins(api.BuiltInGraders()) }

func listPlugins(names []string) []Listing {
	var listings []Listing
	for _, name := range names {
		file, _ := api.BuiltInPlugin(name) // it was just listed
		listings = append(listings, Listing{name, summary(file.Text)})
	}
	return listings
}

// findPlugins resolves --use. It never looks in the scenario's folder, whose owner could put another grader there.
func findPlugins(pathsOrNames []string, t *tape) ([]Source, error) {
	var sources []Source
	for _, given := range pathsOrNames {
		source, err := t.find(recording.FindPlugin, given, findPlugin)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

func findPlugin(given string) (Source, error) {
	if _, isBuiltIn := api.BuiltInPlugin(given); isBuiltIn {
		return Source{Name: given}, nil
	}
	for _, path := range []string{given, given + ".lua"} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return Source{Name: strings.TrimSuffix(filepath.Base(path), ".lua"), Path: filepath.Clean(path)}, nil
		}
	}
	names := append(api.BuiltInPlugins(), api.BuiltInGraders()...)
	message := fmt.Sprintf("--use: there is no file or built-in plugin %q (built in: %s)", given, strings.Join(names, ", "))
	neighbours, _ := filepath.Glob(filepath.Join(filepath.Dir(given), "*.lua"))
	if near := sandbox.Suggest(given, append(neighbours, names...)); near != "" {
		message += fmt.Sprintf("; did you mean %q?", near)
	}
	return Source{}, &UsageError{message}
}

// usePlugins adds the plugins of --use, after those of the top level.
func (d *draft) usePlugins() error {
	for _, folder := range d.folder.plugins {
		var file api.PluginFile
		if folder.source.Path == "" {
			file, _ = folder.BuiltInPlugin(folder.source.Name) // it was found at the start
		} else {
			path, text, err := folder.Read(folder.source.file())
			if err != nil {
				return err
			}
			file = api.PluginFile{Name: folder.source.Name, Path: path, Text: text, Folder: folder}
		}
		if err := d.script.Use(file); err != nil {
			return err
		}
	}
	return nil
}
