package output

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"os"
	"path/filepath"
)

// Draft is a temporary file that will replace a File. It keeps its first error, so writers need not check each write.
type Draft struct {
	*bufio.Writer
	of       *File
	file     *os.File
	path     string // by which another process can open it
	unnamed  bool   // no folder lists it, so it goes with the process, however that ends
	replaces string // empty for a device or a pipe, which is written directly
}

// Begin starts a draft beside the file. End it with Commit or Discard.
func (f *File) Begin() (*Draft, error) {
	old, err := os.Stat(f.Path)
	if err == nil && !old.Mode().IsRegular() {
		stream, err := f.Readers.open(f.Path)
		if err != nil {
			return nil, f.explain(err)
		}
		direct := &Stream{readers: f.Readers, file: stream, isText: f.IsText}
		return &Draft{Writer: bufio.NewWriterSize(direct, 1<<16), of: f, file: stream, path: f.Path}, nil
	}
	d, err := f.draftFor(followLinks(f.Path))
	if err == nil && old != nil {
		_ = d.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return d, err
}

// scratch starts a draft that is only to be read back. It lies on the file's disk, as the temporary folder may be small.
func (f *File) scratch() (*Draft, error) {
	if info, err := os.Stat(f.Path); err == nil && !info.Mode().IsRegular() {
		return f.draftFor(filepath.Join(os.TempDir(), "scratch"))
	}
	return f.draftFor(followLinks(f.Path))
}

func (f *File) draftFor(target string) (*Draft, error) {
	d := &Draft{of: f, replaces: target}
	d.file, d.path, d.unnamed = createUnnamed(target)
	if !d.unnamed {
		var err error
		if d.file, err = createBeside(target); err != nil {
			return nil, f.explain(err)
		}
		d.path = d.file.Name()
	}
	d.Writer = bufio.NewWriterSize(d.file, 1<<16)
	return d, nil
}

// Failure returns the first error in writing.
func (d *Draft) Failure() error {
	_, err := d.Write(nil)
	return d.of.explain(err)
}

// Commit puts the draft in the file's place, once it is complete and on disk.
func (d *Draft) Commit() error {
	defer d.Discard()
	if d.replaces == "" {
		return d.of.explain(cmp.Or(d.Flush(), d.file.Close()))
	}
	if err := cmp.Or(d.of.refusal, d.Flush(), d.file.Sync()); err != nil {
		return d.of.explain(err)
	}
	if d.unnamed {
		name := nameBeside(d.replaces)
		if err := giveName(d.path, name); err != nil {
			return d.of.explain(err)
		}
		d.path, d.unnamed = name, false
	}
	if err := d.file.Close(); err != nil {
		return d.of.explain(err)
	}
	return d.of.explain(os.Rename(d.path, d.replaces))
}

// Discard leaves the file as it was. After Commit it does nothing.
func (d *Draft) Discard() {
	_ = d.file.Close() // it may be closed already, and gone
	if d.replaces != "" && !d.unnamed {
		_ = os.Remove(d.path)
	}
}

// createBeside is os.CreateTemp with the mode of an ordinary new file.
func createBeside(path string) (*os.File, error) {
	return os.OpenFile(nameBeside(path), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
}

func nameBeside(path string) string {
	folder, _ := filepath.Split(path)
	return folder + ".rubble-" + rand.Text() + ".tmp"
}
