package output

import "testing"

func TestControlCodesAreEscapedWhereverAWriteEnds(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b]0;title\a\n":     `\u001b]0;title\u0007` + "\n",
		"\u009b2J \x9b2J\n":    `\u009b2J \x9b2J` + "\n",
		"\xe0\x9b\x1b\n":       "\xe0" + `\x9b\u001b` + "\n",
		"FAIL\rok\b\x7f\n":     `FAIL\u000dok\u0008\u007f` + "\n",
		"a\tЛ€😀\ufffd\xe9\r\n": "a\tЛ€😀\ufffd\xe9\r\n",
	} {
		for cut := range len(text) {
			first, rest := escapeControls([]byte(text[:cut]))
			second, rest := escapeControls(append(rest, text[cut:]...))
			if got := string(first) + string(second); got != want || len(rest) > 0 {
				t.Errorf("%q cut at %d gave %q and left %q, want %q", text, cut, got, rest, want)
			}
		}
	}
}
