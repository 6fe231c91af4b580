package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// mostLinks ends the walk through a loop of symbolic links.
const mostLinks = 40

// symlinkChain returns the folder entries that decide what an absolute path reads: each symbolic link on
// the way, and last the file itself or else the first entry that is missing.
func symlinkChain(path string) []string {
	var entries []string
	at, ahead := splitRoot(path)
	for len(ahead) > 0 && len(entries) < mostLinks {
		next := filepath.Join(at, ahead[0])
		ahead = ahead[1:]
		info, err := os.Lstat(next)
		if err != nil {
			return append(entries, next)
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			at = next
			continue
		}
		entries = append(entries, next)
		target, err := os.Readlink(next)
		if err != nil {
			return entries
		}
		root, names := splitRoot(target)
		if filepath.IsAbs(target) {
			at = root
		}
		ahead = append(names, ahead...)
	}
	return append(entries, at)
}

func splitRoot(path string) (root string, names []string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), strings.Split(filepath.ToSlash(path[len(volume):]), "/")
}
