//go:build unix

package output

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// hasRoom waits a while for a file to be ready for a write. One that is broken is ready: the write tells why.
func hasRoom(file *os.File, wait time.Duration) bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLOUT}}, int(wait.Milliseconds()))
	return ready > 0 || err != nil && !errors.Is(err, unix.EINTR)
}

// isHangUp reports whether a write failed because the pipe's reader or the terminal has gone.
func isHangUp(err error) bool { return errors.Is(err, unix.EPIPE) || errors.Is(err, unix.EIO) }
