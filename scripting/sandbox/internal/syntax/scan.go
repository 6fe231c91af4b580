package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"rubble/scripting/sandbox/internal/number"
)

// A keyword's or symbol's kind is its own text.
const (
	nameToken   = "<name>"
	numberToken = "<number>"
	stringToken = "<string>"
	endOfFile   = "<eof>"
)

var keywords = map[string]bool{
	"and": true, "break": true, "do": true, "else": true, "elseif": true, "end": true, "false": true,
	"for": true, "function": true, "if": true, "in": true, "local": true, "nil": true, "not": true,
	"or": true, "repeat": true, "return": true, "then": true, "true": true, "until": true, "while": true,
}

var longSymbols = []string{"...", "..", "==", "~=", "<=", ">="}

// foreignSymbols are habits from other languages, none of which can start valid Lua.
var foreignSymbols = []struct{ symbol, advice string }{
	{"!=", "write '~='"}, {"&&", "write 'and'"}, {"||", "write 'or'"}, {"!", "write 'not'"},
	{"+=", "write 'x = x + y'"}, {"-=", "write 'x = x - y'"}, {"*=", "write 'x = x * y'"},
	{"/=", "write 'x = x / y'"}, {"++", "write 'x = x + 1'"}, {"**", "write '^'"},
	{"//", "a comment begins with '--'; to divide, write math.floor(a / b)"},
	{"::", "there are no labels and no goto"},
}

type token struct {
	kind   string
	raw    string // as written
	text   string // a string's value
	number float64
	line   int
}

type scanner struct {
	source string
	at     int
	line   int
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.source) {
		return s.source[s.at+ahead]
	}
	return 0
}

func (s *scanner) next() token {
	lastLine := s.line
	s.skipBlanks()
	if s.at >= len(s.source) {
		return token{kind: endOfFile, line: lastLine} // the last line that holds code
	}
	start, t := s.at, token{line: s.line}
	switch c := s.peek(0); {
	case isLetter(c):
		s.skipWord()
		t.kind = s.source[start:s.at]
		if !keywords[t.kind] {
			t.kind = nameToken
		}
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		t.kind, t.number = numberToken, s.number()
	case c == '"' || c == '\'':
		t.kind, t.text = stringToken, s.quoted()
	case s.bracketLevel() >= 0:
		t.kind, t.text = stringToken, s.bracketed("string")
	default:
		t.kind = s.symbol()
	}
	t.raw = s.source[start:s.at]
	return t
}

func (s *scanner) skipBlanks() {
	for {
		switch c := s.peek(0); {
		case c == '\n':
			s.line++
			s.at++
		case strings.IndexByte(number.Space, c) >= 0:
			s.at++
		case c == '-' && s.peek(1) == '-':
			s.at += 2
			if s.bracketLevel() >= 0 {
				s.bracketed("comment")
			} else {
				s.skipLine()
			}
		default:
			return
		}
	}
}

func (s *scanner) skipLine() {
	for s.at < len(s.source) && s.source[s.at] != '\n' {
		s.at++
	}
}

func (s *scanner) skipWord() {
	for isLetter(s.peek(0)) || isDigit(s.peek(0)) {
		s.at++
	}
}

func (s *scanner) number() float64 {
	start := s.at
	for isDigit(s.peek(0)) || s.peek(0) == '.' {
		s.at++
	}
	if s.peek(0)|0x20 == 'e' && (s.peek(1) == '+' || s.peek(1) == '-') {
		s.at += 2
	}
	s.skipWord()
	x, ok := number.Parse(s.source[start:s.at])
	if !ok {
		Fail(s.line, "malformed number near '%.40s'", s.source[start:s.at])
	}
	return x
}

func (s *scanner) symbol() string {
	rest := s.source[s.at:]
	for _, symbol := range longSymbols {
		if strings.HasPrefix(rest, symbol) {
			s.at += len(symbol)
			return symbol
		}
	}
	for _, foreign := range foreignSymbols {
		if strings.HasPrefix(rest, foreign.symbol) {
			Fail(s.line, "Lua 5.1 has no '%s': %s", foreign.symbol, foreign.advice)
		}
	}
	if strings.IndexByte("+-*/%^#<>=(){}[];:,.", rest[0]) < 0 {
		character, _ := utf8.DecodeRuneInString(rest)
		Fail(s.line, "unexpected character %q (%U)%s", character, character, adviceOnPasted(character))
	}
	s.at++
	return rest[:1]
}

// adviceOnPasted is for the characters that a web page or a word processor puts in place of plain ones.
func adviceOnPasted(character rune) string {
	switch {
	case unicode.Is(unicode.Zs, character):
		return ": a special space, as in text from a web page; type a plain one"
	case unicode.Is(unicode.Cf, character):
		return ": an invisible mark, as in text from a web page; type the line again"
	case strings.ContainsRune("“”„‘’", character):
		return ": type a straight quote"
	case strings.ContainsRune("−–—", character):
		return ": type '-', or '--' for a comment"
	}
	return ""
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
