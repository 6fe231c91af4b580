package files

import (
	"errors"
	"strings"
	"unicode"
)

// entryScanner cuts the text of ThreadSettings.txt into entries "Key(hint): value".
type entryScanner struct {
	rest string
	line int
}

// more skips white space and comments, and reports whether anything follows.
func (s *entryScanner) more() bool {
	for {
		s.take(isBlank)
		if !strings.HasPrefix(s.rest, "#") && !strings.HasPrefix(s.rest, "//") {
			return s.rest != ""
		}
		s.take(func(r rune) bool { return r != '\n' })
	}
}

// key returns the next word, which is never empty, so that an error can show it.
func (s *entryScanner) key() string {
	if word := s.take(func(r rune) bool { return !isBlank(r) && !strings.ContainsRune("(:=", r) }); word != "" {
		return word
	}
	return s.word()
}

// value returns what follows the hint and the colon. Its errors are worded to follow the key's name.
func (s *entryScanner) value() (string, error) {
	s.take(isBlank)
	if strings.HasPrefix(s.rest, "(") && !s.skipHint() {
		return "", errors.New(`has a hint whose "(" is never closed`)
	}
	s.take(isBlank)
	if !strings.HasPrefix(s.rest, ":") && !strings.HasPrefix(s.rest, "=") {
		return "", errors.New(`needs a ":" before its value, as in "Key(hint): 0"`)
	}
	s.rest = s.rest[1:]
	s.take(isBlank)
	const keyStart = "asteroid" // of every key, so the next entry has begun
	if s.rest == "" || s.rest[0] == '#' || strings.EqualFold(s.rest[:min(len(keyStart), len(s.rest))], keyStart) {
		return "", errors.New("has no value")
	}
	return s.word(), nil
}

func (s *entryScanner) skipHint() (closed bool) {
	depth := 0
	for i, r := range s.rest {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		case '\n':
			return false
		}
		if depth == 0 {
			s.rest = s.rest[i+1:]
			return true
		}
	}
	return false
}

func (s *entryScanner) word() string {
	return s.take(func(r rune) bool { return !isBlank(r) && r != '#' })
}

func (s *entryScanner) take(wanted func(rune) bool) string {
	rest := strings.TrimLeftFunc(s.rest, wanted)
	taken := s.rest[:len(s.rest)-len(rest)]
	s.rest = rest
	s.line += strings.Count(taken, "\n")
	return taken
}

// Two files joined into one leave a byte order mark in the middle.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }
