package pattern

// classEnd returns the index after the character, %class or [set] at p.
func (m *Matcher) classEnd(p int) int {
	switch m.Pattern[p] {
	case '%':
		if p+1 == len(m.Pattern) {
			m.Host.Fail("malformed pattern (ends with '%')")
		}
		return p + 2
	case '[':
		first := p + 1
		if byteAt(m.Pattern, first) == '^' {
			first++
		}
		for i := first; i < len(m.Pattern); i++ {
			if m.Pattern[i] == '%' {
				i++
			} else if m.Pattern[i] == ']' && i > first {
				m.spend(i - p)
				return i + 1
			}
		}
		m.Host.Fail("malformed pattern (missing ']')")
	}
	return p + 1
}

// accepts reports whether Text[t] exists and belongs to the class Pattern[p:end].
func (m *Matcher) accepts(t, p, end int) bool {
	m.spend(end - p)
	if t >= len(m.Text) {
		return false
	}
	switch c := m.Text[t]; m.Pattern[p] {
	case '.':
		return true
	case '%':
		return inClass(c, m.Pattern[p+1])
	case '[':
		return inSet(c, m.Pattern[p+1:end-1])
	default:
		return c == m.Pattern[p]
	}
}

func inSet(c byte, set string) bool {
	member := true
	if set[0] == '^' {
		member, set = false, set[1:]
	}
	for i := 0; i < len(set); i++ {
		found := c == set[i]
		if set[i] == '%' {
			i++
			found = inClass(c, byteAt(set, i))
		} else if i+2 < len(set) && set[i+1] == '-' {
			found = set[i] <= c && c <= set[i+2]
			i += 2
		}
		if found {
			return member
		}
	}
	return !member
}

func inClass(c, class byte) bool {
	lower, upper, digit := 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9'
	var member bool
	switch class | 0x20 {
	case 'a':
		member = lower || upper
	case 'c':
		member = c < ' ' || c == 0x7f
	case 'd':
		member = digit
	case 'l':
		member = lower
	case 'p':
		member = ' ' < c && c < 0x7f && !lower && !upper && !digit
	case 's':
		member = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		member = upper
	case 'w':
		member = lower || upper || digit
	case 'x':
		member = digit || 'a' <= c|0x20 && c|0x20 <= 'f'
	case 'z':
		member = c == 0
	default:
		return c == class
	}
	return member == (class >= 'a') // a capital means the complement
}
