package sandbox

import (
	"fmt"
	"strings"
)

// Error is a script's fault, found while compiling or running it.
type Error struct {
	File       string
	Line       int
	Message    string // without the file and line
	SourceLine string // the text of that line
	Traceback  string // one Lua call a line, innermost first; may be empty

	Limit       bool // a limit ended the call
	Interrupted bool // Interrupt ended the call

	fault *fault // for Raise
}

// Error returns "file:line: message".
func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Report returns Error followed by the source line and the traceback.
func (e *Error) Report() string {
	var report strings.Builder
	report.WriteString(e.Error())
	if e.SourceLine != "" {
		fmt.Fprintf(&report, "\n%5d | %s", e.Line, e.SourceLine)
	}
	if strings.Contains(e.Traceback, "\n") { // a single call says nothing new
		report.WriteString("\ntraceback:\n  " + strings.ReplaceAll(e.Traceback, "\n", "\n  "))
	}
	return report.String()
}
