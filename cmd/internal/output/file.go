// Package output writes the results of a run. A file is either written whole or left as it was.
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is a place that was found to be writable.
type File struct {
	Path string // as the user gave it

	// For a device or a pipe.
	Readers Readers
	IsText  bool // so control codes are escaped

	refusal error
}

// Refuse keeps any draft from replacing the file.
func (f *File) Refuse(why error) { f.refusal = why }

// Refused returns an error once the file has been refused.
func (f *File) Refused() error { return f.explain(f.refusal) }

// Prepare tries a path out, so that a long run does not end with nowhere to put its results. It leaves no trace.
func Prepare(path string) (*File, error) {
	f := &File{Path: path}
	return f, f.explain(f.try())
}

func (f *File) try() error {
	switch info, err := os.Stat(f.Path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return nil // opening and closing a pipe would end its reader
	default:
		// A rename would replace even a file that its owner made read-only.
		existing, err := os.OpenFile(f.Path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		if err := existing.Close(); err != nil {
			return err
		}
	}
	draft, err := createBeside(followLinks(f.Path))
	if err != nil {
		return err
	}
	return cmp.Or(draft.Close(), os.Remove(draft.Name()))
}

// Write has fill write a draft, which replaces the file once it is complete and on disk.
// A device or a pipe is written directly.
func (f *File) Write(fill func(io.Writer) error) error {
	draft, err := f.Begin()
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := fill(draft); err != nil {
		return f.explain(err)
	}
	return draft.Commit()
}

// WriteBytes is Write for contents that are at hand.
func (f *File) WriteBytes(data []byte) error {
	return f.Write(func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteText replaces the file at a path, as Write does.
func WriteText(path, text string) error {
	f, err := Prepare(path)
	if err != nil {
		return err
	}
	return f.WriteBytes([]byte(text))
}

// followLinks returns the file to replace so that a symbolic link stays one, even if its target is yet to be made.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

// explain names the user's path, and not the draft's.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", f.Path, filepath.Dir(followLinks(f.Path)))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.Path, err)
}

// Is reports whether writing the file would replace what is at another path, however the two are spelt.
func (f *File) Is(other string) bool {
	mine, err := os.Stat(f.Path)
	if theirs, otherErr := os.Stat(other); err == nil && otherErr == nil {
		return mine.Mode().IsRegular() && os.SameFile(mine, theirs)
	}
	myFolder, myName := filepath.Split(followLinks(f.Path))
	theirFolder, theirName := filepath.Split(followLinks(other))
	mine, err = os.Stat(myFolder + ".")
	theirs, otherErr := os.Stat(theirFolder + ".")
	return myName == theirName && err == nil && otherErr == nil && os.SameFile(mine, theirs)
}

// Extension returns the end of the file's name in lower case, with its dot.
func (f *File) Extension() string { return strings.ToLower(filepath.Ext(f.Path)) }
