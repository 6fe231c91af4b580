package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"rubble/engine/frame"
	"rubble/scripts"
)

// The suffix tells an exercise from the folder's modules, and in a report from a hand-in of the same name.
const exerciseFolder, exerciseSuffix = "exercises", "_check"

// Exercises lists the built-in exercises by name.
func Exercises() (listings []frame.Listing) {
	for _, file := range namesIn(exerciseFolder) {
		if name, isExercise := strings.CutSuffix(file, exerciseSuffix); isExercise {
			text, _ := scripts.Files.ReadFile(exerciseFolder + "/" + file + ".lua") // it was just listed
			listings = append(listings, frame.Listing{Name: name, Summary: summary(string(text))})
		}
	}
	return listings
}

// FindExercise returns the built-in exercise of that name or, failing that, the .lua file at that path.
func FindExercise(wanted string) (Source, error) {
	var names []string
	for _, listing := range Exercises() {
		if listing.Name == wanted {
			return Source{Name: wanted + exerciseSuffix}, nil
		}
		names = append(names, listing.Name)
	}
	if info, err := os.Stat(wanted); err == nil && info.Mode().IsRegular() {
		return Source{Name: strings.TrimSuffix(filepath.Base(wanted), ".lua"), Path: wanted}, nil
	}
	message := fmt.Sprintf("there is no file or built-in exercise %q (built in: %s)", wanted, strings.Join(names, ", "))
	return notFound(message, nearestScript(wanted, names))
}
