package output

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// createUnnamed makes a file without a name in the folder of another, if the file system can.
// The path is valid while the file is open.
func createUnnamed(beside string) (file *os.File, path string, ok bool) {
	folder, _ := filepath.Split(beside)
	file, err := os.OpenFile(folder+".", os.O_RDWR|unix.O_TMPFILE, 0o666)
	if err != nil {
		return nil, "", false
	}
	path = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), file.Fd())
	opened, _ := file.Stat()
	if found, err := os.Stat(path); err != nil || !os.SameFile(found, opened) {
		_ = file.Close() // without /proc it could never be named
		return nil, "", false
	}
	return file, path, true
}

func giveName(unnamed, name string) error {
	return unix.Linkat(unix.AT_FDCWD, unnamed, unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}
