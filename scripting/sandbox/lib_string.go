package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func openString(L *lua.LState) {
	library := newLibrary(L, "string", []builtin{
		{"byte", stringByte},
		{"char", stringChar},
		{"find", find},
		{"format", stringFormat},
		{"gfind", gmatch},
		{"gmatch", gmatch},
		{"gsub", gsub},
		{"len", func(L *lua.LState) int { return push(L, lua.LNumber(len(checkString(L, 1)))) }},
		{"lower", swapCase('A', 'Z')},
		{"match", match},
		{"rep", rep},
		{"reverse", reverse},
		{"sub", sub},
		{"upper", swapCase('a', 'z')},
	})
	metatable := L.CreateTable(0, 8)
	metatable.RawSetString("__index", library)
	define(L, metatable, stringArithmetic())
	L.SetMetatable(lua.LString(""), metatable)
}

// textBuilder makes a string under the limits on length and time.
type textBuilder struct {
	strings.Builder
	thread *lua.LState
}

func (b *textBuilder) add(text string) {
	Poll(b.thread)
	checkStringLength(b.thread, b.Len()+len(text))
	b.WriteString(text)
}

func (b *textBuilder) push() int { return push(b.thread, lua.LString(b.String())) }

func checkStringLength(L *lua.LState, length int) {
	if limit := runnerOf(L).guard.limits.String; length > limit {
		RaiseLimit(L, "string limit: this string would be longer than %s", byteSize(limit))
	}
}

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

// detach copies a part of a string, which would otherwise keep all of it alive without being measured.
func detach(part string) lua.LString { return lua.LString(strings.Clone(part)) }

func sub(L *lua.LState) int {
	return push(L, detach(between(checkString(L, 1), checkInt(L, 2), optInt(L, 3, -1))))
}

func stringByte(L *lua.LState) int {
	text := checkString(L, 1)
	first := fromStart(optInt(L, 2, 1), text)
	part := between(text, first, optInt(L, 3, first))
	if len(part) > maxResults {
		fail(L, "stack overflow (string slice too long)")
	}
	for i := range len(part) {
		L.Push(lua.LNumber(part[i]))
	}
	return len(part)
}

func stringChar(L *lua.LState) int {
	text := make([]byte, L.GetTop())
	for i := range text {
		code := checkInt(L, i+1)
		if code < 0 || code > 255 {
			badArgument(L, i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return push(L, lua.LString(text))
}

// swapCase changes ASCII letters only: a string is bytes, in no known encoding.
func swapCase(first, last byte) lua.LGFunction {
	return func(L *lua.LState) int {
		text := []byte(checkString(L, 1))
		for i, c := range text {
			if first <= c && c <= last {
				text[i] ^= 'a' ^ 'A'
			}
		}
		return push(L, lua.LString(text))
	}
}

func rep(L *lua.LState) int {
	text, count := checkString(L, 1), max(checkInt(L, 2), 0)
	if text != "" {
		checkStringLength(L, len(text)*min(count, runnerOf(L).guard.limits.String/len(text)+1))
	}
	return push(L, lua.LString(strings.Repeat(text, count)))
}

func reverse(L *lua.LState) int {
	text := []byte(checkString(L, 1))
	slices.Reverse(text)
	return push(L, lua.LString(text))
}
