package output

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"
)

// Draft is a file in the making. It remembers its first error, so a writer need not look.
type Draft struct {
	*bufio.Writer
	of       *File
	file     *os.File
	replaces string // empty for a device or a pipe, which is written directly
}

// Begin starts a draft beside the file. End it with Commit or Discard.
func (f *File) Begin() (*Draft, error) {
	d := &Draft{of: f}
	old, err := os.Stat(f.Path)
	if err == nil && !old.Mode().IsRegular() {
		d.file, err = os.OpenFile(f.Path, os.O_WRONLY, 0)
	} else {
		d.replaces = followLinks(f.Path)
		if d.file, err = createBeside(d.replaces); err == nil && old != nil {
			_ = d.file.Chmod(old.Mode().Perm()) // some file systems have no modes
		}
	}
	if err != nil {
		return nil, f.explain(err)
	}
	d.Writer = bufio.NewWriterSize(d.file, 1<<16)
	return d, nil
}

// Commit puts the draft in the file's place, once it is complete and on disk.
func (d *Draft) Commit() error {
	defer d.Discard()
	if d.replaces == "" {
		return d.of.explain(cmp.Or(d.Flush(), d.file.Close()))
	}
	if err := cmp.Or(d.Flush(), d.file.Sync(), d.file.Close()); err != nil {
		return d.of.explain(err)
	}
	return d.of.explain(os.Rename(d.file.Name(), d.replaces))
}

// Discard leaves the file as it was. After Commit it does nothing.
func (d *Draft) Discard() {
	_ = d.file.Close() // it may be closed already, and gone
	if d.replaces != "" {
		_ = os.Remove(d.file.Name())
	}
}

// createBeside is os.CreateTemp with the mode of an ordinary new file.
func createBeside(path string) (*os.File, error) {
	folder, _ := filepath.Split(path)
	return os.OpenFile(folder+".rubble-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}
