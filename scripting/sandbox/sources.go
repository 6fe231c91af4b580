package sandbox

import (
	"maps"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/bytecode"
)

// sources is what error messages need to know of the compiled files. The zero value has none.
type sources struct {
	first string // blamed for an error that has no place
	files map[string]sourceFile
	notes map[*lua.FunctionProto]bytecode.Notes

	characters string // see Characters

	operators Operators // that the code calls, once threads share it
	lent      bool      // a thread reads the maps, so they must be copied before a change
}

type sourceFile struct {
	text   string
	locals map[string]bool
}

func (s *sources) add(name, text string, chunk *bytecode.Chunk) {
	if s.files == nil {
		*s = sources{first: name, files: map[string]sourceFile{}, notes: map[*lua.FunctionProto]bytecode.Notes{}}
	} else if s.lent {
		s.files, s.notes, s.lent = maps.Clone(s.files), maps.Clone(s.notes), false
	}
	s.files[name] = sourceFile{text, chunk.Locals}
	maps.Copy(s.notes, chunk.Notes)
	s.noteCharacters(chunk.Main)
}

func (s *sources) errorAt(file string, line int, message string) *Error {
	return &Error{File: file, Line: line, Message: message, SourceLine: lineOf(s.files[file].text, line)}
}

// cutPlace moves a leading "file:line: " from message to place, if the file is one of the script's. It takes the last
// of several: an error that was caught and raised again is shown where it began.
func (s *sources) cutPlace(place site, message string) (site, string) {
	for raisedIn := place.file; ; {
		head, rest, found := strings.Cut(message, ": ")
		colon := strings.LastIndexByte(head, ':')
		if !found || colon < 0 {
			return place, message
		}
		file := head[:colon]
		line, err := strconv.Atoi(head[colon+1:])
		if _, known := s.files[file]; err != nil || !known && file != raisedIn {
			return place, message
		}
		place.file, place.line, message = file, line, rest
	}
}

func lineOf(source string, number int) string {
	const longestShown = 200
	for line := range strings.Lines(source) {
		number--
		if number == 0 {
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

// Characters returns each one-byte string that the compiled files spell out, once.
func (s *State) Characters() string { return s.sources.characters }

func (s *sources) noteCharacters(proto *lua.FunctionProto) {
	for _, constant := range proto.Constants {
		if text, ok := constant.(lua.LString); ok && len(text) == 1 && !strings.Contains(s.characters, string(text)) {
			s.characters += string(text)
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		s.noteCharacters(inner)
	}
}
