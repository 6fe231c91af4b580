package output

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// hasRoom cannot know here, so a write to a full pipe waits for its reader or for a second Ctrl-C.
func hasRoom(*os.File, time.Duration) bool { return true }

// isHangUp reports whether a write failed because the pipe's reader has gone.
func isHangUp(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
