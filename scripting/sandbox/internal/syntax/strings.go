package syntax

import "strings"

// quoted reads a string between single or double quotes.
func (s *scanner) quoted() string {
	quote := s.peek(0)
	s.at++
	var text []byte
	for {
		if s.at >= len(s.source) || s.peek(0) == '\n' {
			Fail(s.line, "unfinished string: the closing %c is missing", quote)
		}
		c := s.peek(0)
		s.at++
		switch c {
		case quote:
			return string(text)
		case '\\':
			c = s.escape()
		}
		text = append(text, c)
	}
}

func (s *scanner) escape() byte {
	c := s.peek(0)
	if isDigit(c) {
		code := 0
		for digits := 0; digits < 3 && isDigit(s.peek(0)); digits++ {
			code = code*10 + int(s.peek(0)-'0')
			s.at++
		}
		if code > 255 {
			Fail(s.line, "escape sequence too large: \\%d is above \\255", code)
		}
		return byte(code)
	}
	s.at++
	if c == '\n' {
		s.line++
	}
	if i := strings.IndexByte("abfnrtv", c); i >= 0 {
		return "\a\b\f\n\r\t\v"[i]
	}
	return c
}

// bracketLevel counts the = of an opening [==[, or returns -1 if none is next.
func (s *scanner) bracketLevel() int {
	if s.peek(0) != '[' {
		return -1
	}
	level := 0
	for s.peek(1+level) == '=' {
		level++
	}
	if s.peek(1+level) != '[' {
		return -1
	}
	return level
}

// bracketed reads a long string or comment.
func (s *scanner) bracketed(what string) string {
	level := s.bracketLevel()
	closing := "]" + strings.Repeat("=", level) + "]"
	text, _, closed := strings.Cut(s.source[s.at+len(closing):], closing)
	if !closed {
		Fail(s.line, "unfinished long %s: the closing %.40s is missing", what, closing)
	}
	s.at += len(text) + 2*len(closing)
	s.line += strings.Count(text, "\n")
	return strings.TrimPrefix(text, "\n")
}
