package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox/internal/number"
	"rubble/scripting/sandbox/internal/pattern"
	"rubble/scripting/sandbox/internal/vm"
)

// search is a pattern being matched for a script.
type search struct {
	pattern.Matcher
	thread     *lua.LState
	start, end int // of the last match
}

func newSearch(L *lua.LState) *search {
	m := &search{thread: L}
	m.Text, m.Pattern, m.Host = checkString(L, 1), checkString(L, 2), m
	return m
}

func (m *search) Poll()               { Poll(m.thread) }
func (m *search) Fail(message string) { fail(m.thread, "%s", message) }

// next finds the first match that begins at from or, unless anchored, after it.
func (m *search) next(from int, anchored bool) (found bool) {
	for m.start = from; m.start <= len(m.Text); m.start++ {
		m.end, found = m.MatchAt(m.start)
		if found || anchored {
			break
		}
	}
	return found
}

// resumeAt is where to look for the following match: further on, after an empty one.
func (m *search) resumeAt() int { return max(m.end, m.start+1) }

// capture returns capture i, counted from 0. Without captures, the match is the first.
func (m *search) capture(i int) lua.LValue {
	captures := m.Captures()
	if i >= len(captures) {
		if i > 0 {
			m.Fail("invalid capture index")
		}
		return detach(m.Text[m.start:m.end])
	}
	c := captures[i]
	if c.IsPosition() {
		return lua.LNumber(c.Start + 1)
	}
	return detach(m.Text[c.Start:c.End()])
}

func (m *search) pushCaptures(atLeast int) int {
	count := max(len(m.Captures()), atLeast)
	for i := range count {
		m.Poll()
		m.thread.Push(m.capture(i))
	}
	return count
}

func (m *search) initialPosition() int {
	return min(max(fromStart(optInt(m.thread, 3, 1), m.Text)-1, 0), len(m.Text))
}

func find(L *lua.LState) int {
	m := newSearch(L)
	from := m.initialPosition()
	if lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(m.Pattern, "^$*+?.([%-") {
		if i := strings.Index(m.Text[from:], m.Pattern); i >= 0 {
			return push(L, lua.LNumber(from+i+1), lua.LNumber(from+i+len(m.Pattern)))
		}
	} else if m.next(from, m.Anchor()) {
		return push(L, lua.LNumber(m.start+1), lua.LNumber(m.end)) + m.pushCaptures(0)
	}
	return push(L, lua.LNil)
}

func match(L *lua.LState) int {
	if m := newSearch(L); m.next(m.initialPosition(), m.Anchor()) {
		return m.pushCaptures(1)
	}
	return push(L, lua.LNil)
}

func gmatch(L *lua.LState) int {
	m := newSearch(L)
	from := lua.UpvalueIndex(3)
	return push(L, L.NewClosure(func(L *lua.LState) int {
		m.thread = L
		if !m.next(int(L.Get(from).(lua.LNumber)), false) {
			return 0
		}
		L.Replace(from, lua.LNumber(m.resumeAt()))
		return m.pushCaptures(1)
	}, L.Get(1), L.Get(2), lua.LNumber(0))) // as upvalues, they are measured and explore sees them
}

func gsub(L *lua.LState) int {
	m, replacement := newSearch(L), L.Get(3)
	most, anchored := optInt(L, 4, len(m.Text)+1), m.Anchor()
	if anchored {
		most = min(most, 1)
	}
	template, isTemplate := number.Text(replacement)
	if !isTemplate && replacement.Type() != lua.LTFunction && replacement.Type() != lua.LTTable {
		badArgument(L, 3, "string/function/table expected")
	}
	result := textBuilder{thread: L}
	count, copied := 0, 0
	for from := 0; count < most && m.next(from, anchored); from = m.resumeAt() {
		result.add(m.Text[copied:m.start])
		if isTemplate {
			m.expand(template, &result)
		} else {
			result.add(m.lookUp(replacement))
		}
		count, copied = count+1, m.end
	}
	result.add(m.Text[copied:])
	return result.push() + push(L, lua.LNumber(count))
}

func (m *search) expand(template string, result *textBuilder) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		result.add(plain)
		switch {
		case !escaped:
			return
		case rest == "":
			m.Fail("invalid use of '%' in replacement string")
		case rest[0] == '0':
			result.add(m.Text[m.start:m.end])
		case '1' <= rest[0] && rest[0] <= '9':
			text, _ := number.Text(m.capture(int(rest[0] - '1')))
			result.add(text)
		default:
			result.add(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a table or function what to put in place of the match.
func (m *search) lookUp(replacement lua.LValue) string {
	L := m.thread
	if table, isTable := replacement.(*lua.LTable); isTable {
		L.Push(vm.Index(L, table, m.capture(0)))
	} else {
		L.Push(replacement)
		L.Call(m.pushCaptures(1), 1)
	}
	value := L.Get(-1)
	L.Pop(1)
	if lua.LVIsFalse(value) {
		return m.Text[m.start:m.end]
	}
	text, ok := number.Text(value)
	if !ok {
		m.Fail("invalid replacement value (a " + value.Type().String() + ")")
	}
	return text
}
