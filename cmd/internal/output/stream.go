package output

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

const (
	lookEvery = 20 * time.Millisecond
	// patience is how long a reader may take nothing, once the command is ending.
	patience = 200 * time.Millisecond
	// longestWrite is what a pipe that has any room takes without blocking.
	longestWrite = 4096
)

// Readers says how to deal with whoever reads a pipe or a terminal. The zero value waits for them for ever.
type Readers struct {
	Ending  <-chan struct{} // once it is closed, one that has stalled is not waited for
	HangUp  func()          // is called when that of stdout or stderr has gone
	Notices io.Writer       // is told of output that is dropped
}

func (r Readers) isEnding() bool {
	select {
	case <-r.Ending:
		return true
	default:
		return false
	}
}

// open opens a device or a pipe. That waits until a pipe has a reader.
func (r Readers) open(path string) (*os.File, error) {
	var file *os.File
	opened := make(chan error, 1)
	go func() {
		var err error
		file, err = os.OpenFile(path, os.O_WRONLY, 0)
		opened <- err
	}()
	for {
		select {
		case err := <-opened:
			return file, err
		case <-time.After(patience):
			if r.isEnding() {
				return nil, errors.New("nobody opened it for reading")
			}
		}
	}
}

// Stream writes to what may be a terminal or a pipe. It is safe for concurrent use.
type Stream struct {
	readers Readers
	file    *os.File
	isText  bool // so its control codes are escaped

	mu          sync.Mutex
	rest        []byte // of a letter that the next write completes
	stalled     bool   // the last write was dropped
	told        bool
	interrupted atomic.Bool
}

// Text returns a stream through which no control code passes. Its text must end with a line end.
func (r Readers) Text(file *os.File) *Stream { return &Stream{readers: r, file: file, isText: true} }

func (r Readers) binary(file *os.File) *Stream { return &Stream{readers: r, file: file} }

// Interrupt drops the write that is waiting for the reader, if there is one.
func (s *Stream) Interrupt() { s.interrupted.Store(true) }

func (s *Stream) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interrupted.Store(false)
	left := data
	if s.isText {
		left, s.rest = escapeControls(append(s.rest, data...))
	}
	for len(left) > 0 && s.awaitRoom() {
		written, err := s.file.Write(left[:min(len(left), longestWrite)])
		if err != nil && s.readers.HangUp != nil && isHangUp(err) && isReadByUser(s.file) {
			s.readers.HangUp()
			break
		} else if err != nil {
			return 0, err
		}
		left = left[written:]
	}
	return len(data), nil
}

// awaitRoom reports whether to write, or else to drop what is left.
func (s *Stream) awaitRoom() bool {
	for wait, waited := time.Duration(0), time.Duration(0); !hasRoom(s.file, wait); wait, waited = lookEvery, waited+wait {
		if s.interrupted.Load() || s.readers.isEnding() && (s.stalled || waited >= patience) {
			if !s.told && s.readers.Notices != nil {
				fmt.Fprintf(s.readers.Notices, "Nothing was reading %s, so some of its output was dropped.\n", s.file.Name())
			}
			s.stalled, s.told = true, true
			return false
		}
	}
	s.stalled = false
	return true
}

// isReadByUser reports whether a file is stdout or stderr, under whatever name it was opened, and not on a disk.
func isReadByUser(file *os.File) bool {
	info, err := file.Stat()
	if err != nil || info.Mode().IsRegular() {
		return false
	}
	out, _ := os.Stdout.Stat() // what cannot be looked at is the same as nothing
	errs, _ := os.Stderr.Stat()
	return file == os.Stdout || file == os.Stderr || os.SameFile(info, out) || os.SameFile(info, errs)
}
