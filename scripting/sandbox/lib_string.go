package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (s *State) openString() {
	library := s.library("string", []builtin{
		{"byte", s.stringByte},
		{"char", s.stringChar},
		{"find", s.find},
		{"format", s.format},
		{"gfind", s.gmatch},
		{"gmatch", s.gmatch},
		{"gsub", s.gsub},
		{"len", func(L *lua.LState) int { return push(L, lua.LNumber(len(s.checkString(L, 1)))) }},
		{"lower", s.swapCase('A', 'Z')},
		{"match", s.match},
		{"rep", s.rep},
		{"reverse", s.reverse},
		{"sub", s.sub},
		{"upper", s.swapCase('a', 'z')},
	})
	metatable := s.L.CreateTable(0, 8)
	metatable.RawSetString("__index", library)
	s.define(metatable, s.stringArithmetic())
	s.L.SetMetatable(lua.LString(""), metatable)
}

// textBuilder makes a string under the limits on length and time.
type textBuilder struct {
	strings.Builder
	state  *State
	thread *lua.LState
}

func (b *textBuilder) add(text string) {
	b.state.Poll(b.thread)
	b.state.checkStringLength(b.thread, b.Len()+len(text))
	b.WriteString(text)
}

func (b *textBuilder) push() int { return push(b.thread, lua.LString(b.String())) }

// fromStart turns a position counted from the end into one counted from 1.
func fromStart(position int, text string) int {
	if position < 0 {
		return max(position+len(text)+1, 0)
	}
	return position
}

func between(text string, first, last int) string {
	first, last = max(fromStart(first, text), 1), min(fromStart(last, text), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

// detach copies a part of a string, which would otherwise keep all of it alive unweighed.
func detach(part string) lua.LString { return lua.LString(strings.Clone(part)) }

func (s *State) sub(L *lua.LState) int {
	return push(L, detach(between(s.checkString(L, 1), s.checkInt(L, 2), s.optInt(L, 3, -1))))
}

func (s *State) stringByte(L *lua.LState) int {
	text := s.checkString(L, 1)
	first := fromStart(s.optInt(L, 2, 1), text)
	part := between(text, first, s.optInt(L, 3, first))
	if len(part) > maxResults {
		s.fail(L, "stack overflow (string slice too long)")
	}
	for i := range len(part) {
		L.Push(lua.LNumber(part[i]))
	}
	return len(part)
}

func (s *State) stringChar(L *lua.LState) int {
	text := make([]byte, L.GetTop())
	for i := range text {
		code := s.checkInt(L, i+1)
		if code < 0 || code > 255 {
			s.badArgument(L, i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return push(L, lua.LString(text))
}

// swapCase changes ASCII letters only: a string is bytes, in no known encoding.
func (s *State) swapCase(first, last byte) lua.LGFunction {
	return func(L *lua.LState) int {
		text := []byte(s.checkString(L, 1))
		for i, c := range text {
			if first <= c && c <= last {
				text[i] ^= 'a' ^ 'A'
			}
		}
		return push(L, lua.LString(text))
	}
}

func (s *State) rep(L *lua.LState) int {
	text, count := s.checkString(L, 1), max(s.checkInt(L, 2), 0)
	if text != "" {
		s.checkStringLength(L, len(text)*min(count, s.limits.String/len(text)+1))
	}
	return push(L, lua.LString(strings.Repeat(text, count)))
}

func (s *State) reverse(L *lua.LState) int {
	text := []byte(s.checkString(L, 1))
	slices.Reverse(text)
	return push(L, lua.LString(text))
}
