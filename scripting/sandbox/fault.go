package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/vm"
)

// Error is a script's fault, found while compiling or running it.
type Error struct {
	File       string
	Line       int
	Message    string // without the file and line
	SourceLine string // the text of that line
	Traceback  string // one Lua call a line, innermost first; may be empty

	Limit       bool // a limit ended the call
	Varies      bool // that limit was of time or memory, so another run may stop elsewhere, or not at all
	Interrupted bool // Interrupt ended the call

	fault *fault // nil unless it came from a call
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

// Files returns the error's file, and then that of each call in the traceback.
func (e *Error) Files() []string {
	files := []string{e.File}
	if e.fault != nil {
		for _, at := range e.fault.trace {
			files = append(files, at.file)
		}
	}
	return files
}

// fault is an error on its way up through Lua.
type fault struct {
	value                      lua.LValue    // what pcall returns
	advice                     func() string // added only if nothing catches it
	trace                      []site
	limit, varies, interrupted bool
}

// explainer makes faults from the calls in progress.
type explainer struct {
	stack   *vm.Stack
	sources *sources
}

func (x explainer) of(value lua.LValue) *fault { return &fault{value: value, trace: x.trace()} }

func (x explainer) new(message string) *fault { return x.of(lua.LString(message)) }

// rethrown returns the fault behind an Error, as from a nested call or from compiling a module.
func (x explainer) rethrown(e *Error) *fault {
	if e.fault != nil {
		return e.fault
	}
	f := x.new(e.Error())
	f.limit, f.varies = e.Limit, e.Varies
	f.trace = slices.Insert(f.trace, 0, site{file: e.File, line: e.Line, text: e.SourceLine})
	return f
}

// report makes the Error for a fault that nothing caught. The message is the text of its value.
func (x explainer) report(f *fault, message string) *Error {
	place := site{file: x.sources.first, line: 1}
	if len(f.trace) > 0 {
		place = f.trace[0]
	}
	place, message = x.sources.cutPlace(place, message)
	const longestMessage = 4000
	message = shorten(message, longestMessage)
	if f.advice != nil {
		if advice := f.advice(); advice != "" {
			message += "; " + advice
		}
	}
	e := x.sources.errorAt(place.file, place.line, message)
	e.SourceLine, e.Traceback, e.fault = cmp.Or(place.text, e.SourceLine), formatTrace(f.trace), f
	e.Limit, e.Varies, e.Interrupted = f.limit, f.varies, f.interrupted
	return e
}
