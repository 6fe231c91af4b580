package recording

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// longestLine leaves room for the largest data file, and bounds what a small file can unpack into at once.
const longestLine = 1 << 30

var errCutShort = errors.New("the recording is cut short; it was not copied or downloaded whole")

// Recording is a file that has been checked from end to end.
type Recording struct {
	Header Header
	End    End
	Frames uint64          // that had run by the End
	Inputs int             // how many events are one
	Cuts   map[uint64]*Cut // by frame

	zipped []byte
}

// Parse checks a file, and keeps data. The events stay compressed, as a long run has millions.
func Parse(data []byte) (*Recording, error) {
	zipped, err := checkVersion(data)
	if err != nil {
		return nil, err
	}
	r := &Recording{zipped: zipped, Cuts: map[uint64]*Cut{}}
	switch err := r.check(); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCutShort
	case err != nil:
		return nil, fmt.Errorf("the recording is damaged: %w", err)
	}
	return r, nil
}

func checkVersion(data []byte) (rest []byte, err error) {
	rest, isRecording := bytes.CutPrefix(data, []byte(signature))
	digits, rest, hasLine := bytes.Cut(rest, []byte("\n"))
	given, notNumber := strconv.Atoi(string(digits))
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case isRecording && !hasLine, bytes.HasPrefix([]byte(signature), data):
		return nil, errCutShort
	case !isRecording:
		return nil, errors.New("this is not a recording; \"rubble run --record FILE\" makes one")
	case bytes.HasSuffix(digits, []byte("\r")):
		return nil, errors.New("the recording is damaged: its line ends were converted; copy it as a binary file")
	case notNumber != nil || given < 1:
		return nil, errors.New("the recording is damaged: its first line gives no version")
	case given > version:
		return nil, fmt.Errorf("the recording has format %d, and this Rubble reads up to format %d; replay it with a newer release", given, version)
	}
	return rest, nil
}

func (r *Recording) check() error {
	// First the checksum, or a flipped bit would pass for a fault in some line.
	zip, err := gzip.NewReader(bytes.NewReader(r.zipped))
	if err == nil {
		_, err = io.Copy(io.Discard, zip)
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return io.ErrUnexpectedEOF
	case err != nil:
		return errors.New("its bytes have changed since it was written")
	}
	events := r.open(&r.Header)
	ended := false
	for event, ok := events.Next(); ok; event, ok = events.Next() {
		if err := event.check(r.Frames, ended); err != nil {
			return fmt.Errorf("line %d: %w", events.line, err)
		}
		r.Frames = event.Frame
		if event.Input != nil {
			r.Inputs++
		} else if event.Cut != nil {
			r.Cuts[event.Frame] = event.Cut
		} else if event.End != nil {
			r.End, ended = *event.End, true
		}
	}
	switch {
	case events.err != nil:
		return events.err
	case !ended:
		return io.ErrUnexpectedEOF
	case r.Header.Source.Name == "" && r.Header.Source.Path == "":
		return errors.New("it names no scenario")
	}
	return nil
}

func (e *Event) check(lastFrame uint64, ended bool) error {
	parts := []bool{e.Input != nil, e.Answer != nil, e.Stats != nil, e.Cut != nil, e.End != nil}
	parts = slices.DeleteFunc(parts, func(has bool) bool { return !has })
	switch {
	case ended:
		return errors.New("it comes after the end")
	case e.Frame < lastFrame:
		return fmt.Errorf("frame %d comes after frame %d", e.Frame, lastFrame)
	case len(parts) != 1:
		return errors.New("it must have one of input, answer, stats, cut and end")
	}
	return nil
}

// Events is a place in a recording.
type Events struct {
	lines *bufio.Scanner
	line  int
	err   error

	fromWindows bool
}

// Events returns the place before the first event.
func (r *Recording) Events() *Events { return r.open(new(Header)) }

func (r *Recording) open(header *Header) *Events {
	zip, err := gzip.NewReader(bytes.NewReader(r.zipped))
	e := &Events{lines: bufio.NewScanner(zip), err: err}
	e.lines.Buffer(nil, longestLine)
	decodeLine(e, header)
	e.fromWindows = strings.HasPrefix(header.Machine.Platform, "windows/")
	e.useSlashes(&header.Source.Path, &header.Params, &header.Resume)
	return e
}

// Next returns the next event, or false after the End.
func (e *Events) Next() (event Event, ok bool) {
	ok = decodeLine(e, &event)
	if event.Answer != nil {
		e.useSlashes(&event.Answer.Source.Path)
		if topic := event.Answer.Topic; topic == File || topic == Checkpoint {
			e.useSlashes(&event.Answer.Name)
		}
	}
	return event, ok
}

// useSlashes rewrites paths so that every platform finds the same folders in them. Only Windows keeps the two
// slashes of a network share.
func (e *Events) useSlashes(paths ...*string) {
	for _, path := range paths {
		if e.fromWindows {
			*path = strings.ReplaceAll(strings.ReplaceAll(*path, `\`, "/"), "//", "/")
		}
	}
}

func decodeLine[T Header | Event](e *Events, into *T) bool {
	if e.err != nil {
		return false
	}
	e.line++
	found := e.lines.Scan()
	err := e.lines.Err()
	if found {
		err = json.Unmarshal(e.lines.Bytes(), into)
	}
	if err != nil {
		e.err = fmt.Errorf("line %d: %w", e.line, err)
	}
	return found && err == nil
}
