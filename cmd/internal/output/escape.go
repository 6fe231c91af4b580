package output

import (
	"fmt"
	"unicode"
	"unicode/utf8"
)

// escapeControls writes out the control codes that a terminal would obey, all but tabs and line ends. The form is JSON's,
// so JSON keeps its meaning. The rest is the end of the text, if only what follows can tell what that is.
func escapeControls(text []byte) (escaped, rest []byte) {
	escaped = make([]byte, 0, len(text))
	for utf8.FullRune(text) && (len(text) > 1 || text[0] != '\r') {
		letter, size := utf8.DecodeRune(text)
		switch {
		case letter == utf8.RuneError && text[0] < 0xa0: // a C1 code in one byte
			escaped = fmt.Appendf(escaped, `\x%02x`, text[0])
		case !unicode.IsControl(letter), letter == '\t', letter == '\n', letter == '\r' && text[1] == '\n':
			escaped = append(escaped, text[:size]...)
		default:
			escaped = fmt.Appendf(escaped, `\u%04x`, letter)
		}
		text = text[size:]
	}
	return escaped, text
}
