package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
	"rubble/scripting/sandbox/internal/syntax"
)

// sourceFile is what error messages need to know of a compiled file.
type sourceFile struct {
	text   string
	locals map[string]bool
}

// Compile turns decoded source into a function of this state. The error is an *Error.
func (s *State) Compile(name, source string) (*lua.LFunction, error) {
	if limit := min(s.limits.FileSize, maxSource); len(source) > limit {
		message := fmt.Sprintf("size limit: the file has %d bytes, and Lua source may have %s", len(source), byteSize(limit))
		return nil, &Error{File: name, Line: 1, Message: message, Limit: true}
	}
	chunk, err := bytecode.Compile(name, source, s.operators)
	if wrong, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, &Error{File: name, Line: wrong.Line, Message: wrong.Message, SourceLine: lineOf(source, wrong.Line)}
	}
	if len(s.files) == 0 {
		s.firstFile = name
	}
	s.files[name] = &sourceFile{text: source, locals: chunk.Locals}
	maps.Copy(s.notes, chunk.Notes)
	return s.L.NewFunctionFromProto(chunk.Main), nil
}

// ErrorAt returns an error that points at a line of a compiled file, for a fault
// that is found after the call that caused it has returned.
func (s *State) ErrorAt(file string, line int, message string) *Error {
	e := &Error{File: file, Line: line, Message: message}
	if source, ok := s.files[file]; ok {
		e.SourceLine = lineOf(source.text, line)
	}
	return e
}

func lineOf(source string, number int) string {
	const longestShown = 200
	for line := range strings.Lines(source) {
		if number--; number == 0 {
			return shorten(strings.TrimSpace(line), longestShown)
		}
	}
	return ""
}

func shorten(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "..."
}
