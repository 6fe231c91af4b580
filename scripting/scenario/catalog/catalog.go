// Package catalog finds scenarios, lessons and plugins, on disk or built in.
package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
	"rubble/scripts"
)

const builtInFolder = "scenarios"

// Source is a scenario's main file, on disk or built in.
type Source struct {
	Name string // without folder and extension
	Path string // as the user gave it; empty for a built-in scenario

	Lesson bool // it is built in, and among the lessons
}

// Find returns the scenario at a path or, failing that, the built-in one of that name.
func Find(pathOrName string) (Source, error) {
	info, err := os.Stat(pathOrName)
	names := namesIn(builtInFolder)
	switch {
	case err == nil && info.Mode().IsRegular() && (filepath.Ext(pathOrName) != "" || !slices.Contains(names, pathOrName)):
		return Source{Name: strings.TrimSuffix(filepath.Base(pathOrName), ".lua"), Path: pathOrName}, nil
	case slices.Contains(names, pathOrName):
		return Source{Name: pathOrName}, nil
	case err == nil:
		return Source{}, fmt.Errorf("%s is not a file; name a .lua file or a built-in scenario", pathOrName)
	case !errors.Is(err, fs.ErrNotExist):
		return Source{}, err
	}
	message := fmt.Sprintf("there is no file or built-in scenario %q (built in: %s)", pathOrName, strings.Join(names, ", "))
	if _, isPlugin := api.BuiltInPlugin(pathOrName); isPlugin {
		return Source{}, fmt.Errorf("%s; it is a plugin, so add it to a scenario with --use %s", message, pathOrName)
	}
	if _, err := os.Stat(pathOrName + ".lua"); err == nil {
		return notFound(message, pathOrName+".lua")
	}
	return notFound(message, nearestScript(pathOrName, names))
}

// nearestScript suggests a built-in name, or a .lua file in the folder that was named.
func nearestScript(wanted string, builtIn []string) string {
	neighbours, _ := filepath.Glob(filepath.Join(filepath.Dir(wanted), "*.lua"))
	return sandbox.Suggest(wanted, append(neighbours, builtIn...))
}

func notFound(message, near string) (Source, error) {
	if near != "" {
		message += fmt.Sprintf("; did you mean %q?", near)
	}
	return Source{}, errors.New(message)
}

// FindAny is Find, but also takes a lesson's name.
func FindAny(name string) (Source, error) {
	source, err := Find(name)
	if err != nil {
		if lesson, notLesson := FindLesson(name); notLesson == nil {
			return lesson, nil
		}
	}
	return source, err
}

// BuiltIn lists the built-in scenarios by name.
func BuiltIn() (listings []frame.Listing) {
	for _, name := range namesIn(builtInFolder) {
		text, _ := scripts.Files.ReadFile(builtInFolder + "/" + name + ".lua") // it was just listed
		listings = append(listings, frame.Listing{Name: name, Summary: summary(string(text))})
	}
	return listings
}

func namesIn(folder string) []string {
	entries, _ := scripts.Files.ReadDir(folder) // the build fails without it
	var names []string
	for _, entry := range entries {
		if name, isLua := strings.CutSuffix(entry.Name(), ".lua"); isLua && !strings.HasSuffix(name, "_test") {
			names = append(names, name)
		}
	}
	return names
}

// summary returns the first sentence of the comment that opens a script.
func summary(script string) string {
	var words []string
	for line := range strings.Lines(script) {
		comment, isComment := strings.CutPrefix(line, "--")
		if !isComment {
			break
		}
		for word := range strings.FieldsSeq(comment) {
			words = append(words, word)
			if strings.HasSuffix(word, ".") {
				return strings.Join(words, " ")
			}
		}
	}
	return strings.Join(words, " ")
}

// BuiltInFolder returns where in scripts.Files a built-in source lies.
func (s Source) BuiltInFolder() string {
	if s.Lesson {
		return lessonFolder
	}
	if strings.HasSuffix(s.Name, exerciseSuffix) {
		return exerciseFolder
	}
	return builtInFolder
}

// File returns the name of the main file within its folder.
func (s Source) File() string {
	if s.Path == "" {
		return s.Name + ".lua"
	}
	return filepath.Base(s.Path)
}
