package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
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

// Where returns the script line that called the running Go function.
func Where(L *lua.LState) (file string, line int) {
	for frame := range faultsOf(L).stack.Frames {
		if file, line := frame.Place(); file != "" {
			return file, line
		}
	}
	return "", 0
}

// prefix returns "file:line: " for the call so many levels up, or "" if Lua has none.
func (x explainer) prefix(level int) string {
	for frame := range x.stack.Frames {
		if file, line := frame.Place(); level == 0 && file != "" {
			return fmt.Sprintf("%s:%d: ", file, line)
		}
		level -= 1 + frame.TailCall
		if level < 0 {
			break
		}
	}
	return ""
}

func (x explainer) trace() []site {
	var sites []site
	for frame := range x.stack.Frames {
		file, line := frame.Place()
		if file == "" {
			continue
		}
		if len(sites) == traceHead+traceTail {
			sites[traceHead+1].skipped = sites[traceHead].skipped + 1
			sites = slices.Delete(sites, traceHead, traceHead+1)
		}
		proto := frame.Fn.Proto
		sites = append(sites, site{file: file, line: line, function: x.sources.notes[proto].Name, defined: proto.LineDefined})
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
