package catalog

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"rubble/engine/frame"
)

// Bounds on the work of listing a folder: how many files, and how much of each is read.
const mostListed, summaryBytes = 100, 2000

// InFolder lists the Lua files of a folder by their paths, apart from tests. A folder that cannot be read has none.
func InFolder(folder string) (listings []frame.Listing) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if filepath.Ext(name) != ".lua" || strings.HasSuffix(name, "_test.lua") || name[0] == '.' || len(listings) == mostListed {
			continue
		}
		if listing, ok := ListFile(filepath.Join(folder, name)); ok {
			listings = append(listings, listing)
		}
	}
	return listings
}

// ListFile describes a script on disk, and reports whether it can be read.
func ListFile(path string) (frame.Listing, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // to open a pipe would block
		return frame.Listing{}, false
	}
	file, err := os.Open(path)
	if err != nil {
		return frame.Listing{}, false
	}
	defer func() { _ = file.Close() }() // it was only read
	start, err := io.ReadAll(io.LimitReader(file, summaryBytes))
	text := strings.ToValidUTF8(strings.TrimPrefix(string(start), "\ufeff"), "?")
	return frame.Listing{Name: path, Summary: summary(text)}, err == nil
}
