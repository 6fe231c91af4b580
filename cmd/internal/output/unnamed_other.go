//go:build !linux

package output

import (
	"errors"
	"os"
)

func createUnnamed(string) (file *os.File, path string, ok bool) { return nil, "", false }

func giveName(_, _ string) error { return errors.ErrUnsupported }
