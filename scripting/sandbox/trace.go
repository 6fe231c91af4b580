package sandbox

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/peek"
)

// A traceback shows this many of the innermost and outermost calls.
const traceHead, traceTail = 10, 4

// site is one line of a traceback.
type site struct {
	file     string
	line     int
	text     string // the source line, for a file that did not compile
	function string
	defined  int // the line where the function begins; 0 for a top level
	skipped  int // calls left out before this one
}

// frames yields the calls in progress, innermost first, across pcalls and coroutines.
func (s *State) frames() iter.Seq[*peek.Frame] {
	return func(yield func(*peek.Frame) bool) {
		for _, thread := range slices.Backward(s.threads.running) {
			for frame := peek.TopFrame(thread.LState); frame != nil; frame = frame.Parent {
				if !yield(frame) {
					return
				}
			}
		}
	}
}

func isScript(frame *peek.Frame) bool { return !frame.Fn.IsG && frame.Fn.Proto.SourceName != "" }

func currentLine(frame *peek.Frame) int { return frame.Fn.Proto.DbgSourcePositions[max(frame.Pc-1, 0)] }

// Where returns the script line that called the running Go function.
func Where(L *lua.LState) (file string, line int) {
	for frame := range stateOf(L).frames() {
		if isScript(frame) {
			return frame.Fn.Proto.SourceName, currentLine(frame)
		}
	}
	return "", 0
}

// where returns "file:line: " for the call so many levels up, or "" if Lua has none.
func (s *State) where(level int) string {
	for frame := range s.frames() {
		if level == 0 && isScript(frame) {
			return fmt.Sprintf("%s:%d: ", frame.Fn.Proto.SourceName, currentLine(frame))
		}
		if level -= 1 + frame.TailCall; level < 0 {
			break
		}
	}
	return ""
}

func (s *State) trace() []site {
	var sites []site
	for frame := range s.frames() {
		if !isScript(frame) {
			continue
		}
		if len(sites) == traceHead+traceTail {
			sites[traceHead+1].skipped = sites[traceHead].skipped + 1
			sites = slices.Delete(sites, traceHead, traceHead+1)
		}
		proto := frame.Fn.Proto
		at := site{file: proto.SourceName, line: currentLine(frame), defined: proto.LineDefined}
		if notes := s.notes[proto]; notes != nil {
			at.function = notes.Name
		}
		sites = append(sites, at)
	}
	return sites
}

func formatTrace(sites []site) string {
	var lines []string
	for _, at := range sites {
		if at.skipped > 0 {
			lines = append(lines, fmt.Sprintf("... %d more calls", at.skipped))
		}
		inside := "the top level"
		if at.function != "" {
			inside = "function '" + at.function + "'"
		} else if at.defined > 0 {
			inside = fmt.Sprintf("the function of line %d", at.defined)
		}
		lines = append(lines, fmt.Sprintf("%s:%d: in %s", at.file, at.line, inside))
	}
	return strings.Join(lines, "\n")
}
