package viewer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rubble/cmd/internal/output"
	"rubble/engine/frame"
	"rubble/scripting/scenario/catalog"
)

const mostRecent = 8

// recentFiles knows which files the picker offers. It keeps the latest in a file, one path to a line, newest first.
// That is only a convenience, so a file that cannot be read or written is passed over.
type recentFiles struct {
	store string // or "" to keep none
	open  string // the scenario's path, as it was given
}

// RecentStore returns the file that lists the scenarios that the user has opened, or "" if the user has no folder for it.
func RecentStore() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "rubble", "recent.txt")
}

func (r *recentFiles) read() []string {
	text, _ := os.ReadFile(r.store)
	paths := slices.DeleteFunc(strings.Split(string(text), "\n"), func(path string) bool { return !filepath.IsAbs(path) })
	return paths[:min(len(paths), mostRecent)]
}

// note takes the path of each frame's scenario.
func (r *recentFiles) note(path string) {
	if path == r.open {
		return
	}
	r.open = path
	whole, err := filepath.Abs(path)
	if path == "" || r.store == "" || err != nil || os.MkdirAll(filepath.Dir(r.store), 0o700) != nil {
		return
	}
	paths := append([]string{whole}, slices.DeleteFunc(r.read(), func(old string) bool { return old == whole })...)
	_ = (&output.File{Path: r.store}).WriteBytes([]byte(strings.Join(paths, "\n") + "\n"))
}

// listings returns the scenarios in the folder of the open one, or else in the working folder, and recent ones elsewhere.
func (r *recentFiles) listings() (folder, recent []frame.Listing) {
	here := filepath.Dir(r.open)
	whole, _ := filepath.Abs(here)
	for _, path := range r.read() {
		if listing, ok := catalog.ListFile(path); ok && filepath.Dir(path) != whole {
			recent = append(recent, listing)
		}
	}
	return catalog.InFolder(here), recent
}
