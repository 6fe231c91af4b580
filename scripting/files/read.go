package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Read returns the bytes of an ordinary file, unless there are more than largest.
func Read(dir fs.FS, name string, largest int) ([]byte, error) {
	info, err := fs.Stat(dir, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would hang
		return nil, errors.New("it is not an ordinary file")
	}
	file, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(largest)+1))
	if len(data) > largest {
		err = fmt.Errorf("the file is larger than the limit of %d bytes", largest)
	}
	return data, errors.Join(err, file.Close())
}

// ReadPath is Read for a file that the user has named, which may lie anywhere.
func ReadPath(path string, largest int) ([]byte, error) {
	return Read(os.DirFS(filepath.Dir(path)), filepath.Base(path), largest)
}

// ReadText is ReadPath followed by Decode.
func ReadText(path string, largest int) (string, error) {
	data, err := ReadPath(path, largest)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

// IsBlank reports whether a text is only white space.
func IsBlank(text string) bool { return strings.TrimSpace(text) == "" }

// UnfinishedSave is the path of a file that was found empty, as it is while some editors save it.
type UnfinishedSave string

func (path UnfinishedSave) Error() string {
	return string(path) + " is empty; waiting for the next save"
}

// ErrorIn returns an error that names the file once, in front.
func ErrorIn(path string, err error) error { return fmt.Errorf("%s: %w", path, WithoutPath(err)) }

// WithoutPath returns the cause of a *fs.PathError, and any other error as it is.
func WithoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
