// Package display keeps what a run shows besides its bodies: the console, the charts and the flashes of hits.
package display

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"rubble/engine/frame"
)

// LongestLine is how many bytes of a line are shown.
const LongestLine = 500

// Console takes prints, notices and errors, for the terminal and for a window. It outlives restarts and scenarios.
type Console struct {
	Out, Errors io.Writer
	Shown       bool   // something will draw the lines, so they are kept
	Muted       bool   // prints are dropped
	Serial      uint64 // of the last line

	Label  string   // goes before each print, to tell the runs of a comparison apart
	Parent *Console // of a copy's: it gets the prints, and all that is told, under the Label

	lines, notices recent[frame.Line]
	warned         map[string]bool
}

// Log adds a text for the window alone. The first line of a notice or a warning also shows over the scene.
func (c *Console) Log(kind frame.LineKind, text string) {
	if !c.Shown {
		return
	}
	isNotice := kind == frame.NoticeLine || kind == frame.WarningLine
	for part := range strings.SplitSeq(text, "\n") {
		c.Serial++
		line := frame.Line{Serial: c.Serial, Kind: kind, Text: shorten(part)}
		c.lines.add(line, frame.MostLines)
		if isNotice {
			c.notices.add(line, frame.MostNotices)
			isNotice = false
		}
	}
}

// shorten copies what it keeps, so that a line does not hold on to a script's long string.
func shorten(line string) string {
	if len(line) > LongestLine {
		line = strings.ToValidUTF8(line[:LongestLine], "") + "..."
	}
	return strings.Clone(strings.ToValidUTF8(line, "?"))
}

// Tell writes to the terminal and to the window.
func (c *Console) Tell(kind frame.LineKind, text string) {
	if c.Parent != nil {
		c.Parent.Tell(kind, c.Label+text)
		return
	}
	fmt.Fprintln(c.Errors, text)
	c.Log(kind, text)
}

// Warn writes a warning to the terminal and to the window.
func (c *Console) Warn(text string) { c.Tell(frame.WarningLine, text) }

// WarnEach warns of each text.
func (c *Console) WarnEach(texts []string) {
	for _, text := range texts {
		c.Warn(text)
	}
}

// WarnOnce warns, unless it has said the same before.
func (c *Console) WarnOnce(text string) {
	if c.warned == nil {
		c.warned = map[string]bool{}
	}
	if !c.warned[text] {
		c.warned[text] = true
		c.Warn(text)
	}
}

// Silence drops everything, until restore is called.
func (c *Console) Silence() (restore func()) {
	before := *c
	*c = Console{Out: io.Discard, Errors: io.Discard}
	return func() { *c = before }
}

// Refuse says why something that was asked in the window did not happen. It does nothing with a nil error.
func (c *Console) Refuse(err error) {
	if err != nil {
		c.Log(frame.WarningLine, err.Error())
	}
}

// Print takes a line that a script printed.
func (c *Console) Print(line string) {
	if c.Muted {
		return
	}
	to := cmp.Or(c.Parent, c)
	fmt.Fprintln(to.Out, c.Label+line)
	to.Log(frame.PrintLine, c.Label+line)
}

// Draw fills in the console's part of a frame.
func (c *Console) Draw(f *frame.Frame) {
	f.Console, f.Notices = c.lines.latest(frame.MostLines), c.notices.latest(frame.MostNotices)
}
