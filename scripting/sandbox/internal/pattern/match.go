// Package pattern matches Lua 5.1 patterns, under a host that can end the work.
package pattern

import "strings"

const (
	maxCaptures  = 32
	maxDepth     = 200 // bounds Go's stack; it grows with the pattern, not the text
	stepsPerPoll = 4096
	noMatch      = -1
	open         = -1
	position     = -2
)

// Host supervises matching. Both methods end it by panicking.
type Host interface {
	Poll()               // called every few microseconds; returns to let the work go on
	Fail(message string) // the pattern is malformed; never returns
}

// Capture is a part of the text, or for "()" a position in it.
type Capture struct{ Start, length int }

// IsPosition reports whether the capture is "()".
func (c Capture) IsPosition() bool { return c.length == position }

// End returns the index after the captured text.
func (c Capture) End() int { return c.Start + c.length }

// Matcher matches one pattern against one text.
type Matcher struct {
	Text, Pattern string
	Host          Host

	captures     []Capture
	steps, depth int
}

// Anchor strips a leading ^ from the pattern and reports whether there was one.
func (m *Matcher) Anchor() (anchored bool) {
	m.Pattern, anchored = strings.CutPrefix(m.Pattern, "^")
	return anchored
}

// MatchAt matches at exactly start, and returns the index after the match.
func (m *Matcher) MatchAt(start int) (end int, ok bool) {
	m.captures, m.depth = m.captures[:0], 0
	end = m.match(start, 0)
	return end, end != noMatch
}

// Captures returns those of the last match, valid until the next.
func (m *Matcher) Captures() []Capture {
	for _, c := range m.captures {
		if c.length == open {
			m.Host.Fail("unfinished capture")
		}
	}
	return m.captures
}

func (m *Matcher) spend(steps int) {
	m.steps += steps
	if m.steps > stepsPerPoll {
		m.steps = 0
		m.Host.Poll()
	}
}

// match matches Pattern[p:] at Text[t:].
func (m *Matcher) match(t, p int) int {
	m.depth++
	if m.depth > maxDepth {
		m.Host.Fail("pattern too complex")
	}
	final := false
	for !final && t != noMatch && p < len(m.Pattern) {
		t, p, final = m.item(t, p)
	}
	m.depth--
	m.spend(1)
	return t
}

// item matches one item. If that took the rest of the pattern with it, final is set.
func (m *Matcher) item(t, p int) (nextT, nextP int, final bool) {
	switch c, after := m.Pattern[p], byteAt(m.Pattern, p+1); {
	case c == '(':
		return m.openCapture(t, p), 0, true
	case c == ')':
		return m.closeCapture(t, p), 0, true
	case c == '$' && p == len(m.Pattern)-1:
		return keepIf(t == len(m.Text), t), 0, true
	case c == '%' && after == 'b':
		return m.balanced(t, p+2), p + 4, false
	case c == '%' && after == 'f':
		return m.frontier(t, p+2)
	case c == '%' && '0' <= after && after <= '9':
		return m.backReference(t, int(after)-'1'), p + 2, false
	}
	end := m.classEnd(p)
	switch byteAt(m.Pattern, end) {
	case '?':
		return m.longest(t, p, end, 0, 1), 0, true
	case '*':
		return m.longest(t, p, end, 0, len(m.Text)), 0, true
	case '+':
		return m.longest(t, p, end, 1, len(m.Text)), 0, true
	case '-':
		return m.shortest(t, p, end), 0, true
	}
	return keepIf(m.accepts(t, p, end), t+1), end, false
}

func (m *Matcher) longest(t, p, end, least, most int) int {
	count := 0
	for count < most && m.accepts(t+count, p, end) {
		count++
	}
	for ; count >= least; count-- {
		if result := m.match(t+count, end+1); result != noMatch {
			return result
		}
	}
	return noMatch
}

func (m *Matcher) shortest(t, p, end int) int {
	for ; ; t++ {
		if result := m.match(t, end+1); result != noMatch || !m.accepts(t, p, end) {
			return result
		}
	}
}

func (m *Matcher) openCapture(t, p int) int {
	if len(m.captures) == maxCaptures {
		m.Host.Fail("too many captures")
	}
	capture := Capture{t, open}
	if byteAt(m.Pattern, p+1) == ')' {
		capture.length = position
		p++
	}
	m.captures = append(m.captures, capture)
	result := m.match(t, p+1)
	if result == noMatch {
		m.captures = m.captures[:len(m.captures)-1]
	}
	return result
}

func (m *Matcher) closeCapture(t, p int) int {
	i := len(m.captures) - 1
	for i >= 0 && m.captures[i].length != open {
		i--
	}
	if i < 0 {
		m.Host.Fail("invalid pattern capture")
	}
	m.captures[i].length = t - m.captures[i].Start
	result := m.match(t, p+1)
	if result == noMatch {
		m.captures[i].length = open
	}
	return result
}

func (m *Matcher) backReference(t, i int) int {
	if i < 0 || i >= len(m.captures) || m.captures[i].length == open {
		m.Host.Fail("invalid capture index")
	}
	c := m.captures[i]
	if c.IsPosition() {
		return noMatch
	}
	m.spend(1 + c.length)
	return keepIf(strings.HasPrefix(m.Text[t:], m.Text[c.Start:c.End()]), t+c.length)
}

func (m *Matcher) balanced(t, p int) int {
	if p+1 >= len(m.Pattern) {
		m.Host.Fail("unbalanced pattern")
	}
	if t >= len(m.Text) || m.Text[t] != m.Pattern[p] {
		return noMatch
	}
	for level := 1; t+1 < len(m.Text); {
		m.spend(1)
		t++
		switch m.Text[t] {
		case m.Pattern[p+1]:
			level--
			if level == 0 {
				return t + 1
			}
		case m.Pattern[p]:
			level++
		}
	}
	return noMatch
}

func (m *Matcher) frontier(t, p int) (nextT, nextP int, final bool) {
	if byteAt(m.Pattern, p) != '[' {
		m.Host.Fail("missing '[' after '%f' in pattern")
	}
	end := m.classEnd(p)
	set := m.Pattern[p+1 : end-1]
	return keepIf(!inSet(byteAt(m.Text, t-1), set) && inSet(byteAt(m.Text, t), set), t), end, false
}

func keepIf(matched bool, t int) int {
	if matched {
		return t
	}
	return noMatch
}

func byteAt(text string, i int) byte {
	if 0 <= i && i < len(text) {
		return text[i]
	}
	return 0
}
