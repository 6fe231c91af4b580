// Package checkpoint is the file that holds one moment of a run: a line that gives the version, and then a File as
// package saved encodes it, gzipped. The checksum is gzip's. Every path in testdata/format.txt is promised for ever.
// A release refuses a path that it does not know, so only a change in the meaning of one needs a new version.
package checkpoint

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strconv"

	"rubble/engine/saved"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/tuning"
)

const (
	signature = "rubble checkpoint "
	version   = 1
)

// File is what a checkpoint holds.
type File struct {
	Scenario string
	Plugins  []string // of --use
	Tuned    tuning.Values
	Run      run.Stored
}

// Bytes returns the file's contents.
func (f *File) Bytes() ([]byte, error) {
	data, err := saved.Encode(f)
	if err != nil {
		return nil, err
	}
	file := bytes.NewBuffer(fmt.Appendln(nil, signature+strconv.Itoa(version)))
	zip, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	_, err = zip.Write(data)
	err = cmp.Or(err, zip.Close())
	return file.Bytes(), err
}

// Largest returns how many bytes a checkpoint may take within the limits, whether zipped or not.
func Largest(limits sandbox.Limits) int64 {
	const perBody, besides, beyondAny = 4 << 10, 256 << 20, 1 << 40 // a body of a pile has several contacts
	return min(limits.Memory, beyondAny) + min(int64(limits.Bodies), beyondAny)*perBody + besides
}

var errTooLarge = errors.New("the checkpoint is larger than the limits allow; raise --max-bodies or --max-memory")

// Parse reads a file, and refuses one that is damaged, newer or past the limits.
func Parse(file []byte, limits sandbox.Limits) (*File, error) {
	line, zipped, _ := bytes.Cut(file, []byte("\n"))
	number, isSigned := bytes.CutPrefix(line, []byte(signature))
	switch given, err := strconv.Atoi(string(number)); {
	case !isSigned:
		return nil, errors.New("it is not a checkpoint; name a file that --save wrote")
	case err != nil || given < 1:
		return nil, errors.New("the checkpoint is damaged: its first line gives no version. Was it copied as text?")
	case given > version:
		return nil, fmt.Errorf("the checkpoint has format %d, and this Rubble reads up to format %d; resume it with a newer release", given, version)
	}
	data, err := unzip(zipped, Largest(limits))
	if err != nil {
		return nil, err
	}
	const mostGrowth = 1024 // bytes in memory for one in the file
	f, err := saved.Decode[File](data, min(Largest(limits), mostGrowth*int64(len(data))))
	if err == nil {
		err = cmp.Or(f.Run.Check(), f.Tuned.Overrides.Check())
	}
	switch {
	case errors.Is(err, saved.ErrUnknown):
		return nil, fmt.Errorf("the checkpoint holds more than this Rubble knows of (%w); resume it with a newer release", err)
	case errors.Is(err, saved.ErrTooLarge):
		return nil, errTooLarge
	case err != nil:
		return nil, fmt.Errorf("the checkpoint is damaged: %w", err)
	case f.Run.World.Len() > limits.Bodies:
		return nil, fmt.Errorf("the checkpoint has %d bodies, and the limit is %d; raise --max-bodies", f.Run.World.Len(), limits.Bodies)
	case saved.Size(&f.Run.Script) > 4*min(limits.Memory, Largest(limits)): // packed, a number takes four times its slot
		return nil, errors.New("the checkpoint's state is larger than the limit on a script's memory; raise --max-memory")
	}
	return f, nil
}

func unzip(zipped []byte, largest int64) (data []byte, err error) {
	reader, err := gzip.NewReader(bytes.NewReader(zipped))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(reader, largest+1))
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the checkpoint is damaged: it has been cut short")
	case err != nil:
		return nil, errors.New("the checkpoint is damaged: its contents do not match their checksum")
	case int64(len(data)) > largest:
		return nil, errTooLarge
	}
	return data, nil
}
