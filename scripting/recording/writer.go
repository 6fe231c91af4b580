package recording

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
)

// Writer builds a recording in memory, compressed as it comes.
type Writer struct {
	file  bytes.Buffer
	zip   *gzip.Writer
	lines *json.Encoder
	err   error
}

// NewWriter begins a recording.
func NewWriter(header Header) *Writer {
	w := &Writer{}
	fmt.Fprintf(&w.file, "%s%d\n", signature, firstVersion)
	if header.Resume != "" || header.Compare != "" {
		w.needs(version)
	}
	w.zip = gzip.NewWriter(&w.file)
	w.lines = json.NewEncoder(w.zip)
	w.lines.SetEscapeHTML(false)
	w.err = w.lines.Encode(header)
	return w
}

// Add appends an event. An error is kept for Bytes.
func (w *Writer) Add(event Event) {
	if event.Cut != nil {
		w.needs(cutVersion)
	}
	w.err = cmp.Or(w.err, w.lines.Encode(event))
}

// Bytes returns the file. Call it once, after adding the End.
func (w *Writer) Bytes() ([]byte, error) {
	err := cmp.Or(w.err, w.zip.Close())
	return w.file.Bytes(), err
}

func (w *Writer) needs(format byte) {
	digit := &w.file.Bytes()[len(signature)]
	*digit = max(*digit, '0'+format)
}
