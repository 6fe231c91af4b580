package threading

import (
	"strings"
	"testing"
)

func TestALongTextIsCutBetweenCharacters(t *testing.T) {
	head := strings.Repeat("a", 39)
	for text, want := range map[string]string{
		head + "b": `"` + head + `b"`, head + "bc": `"` + head + `b"...`, head + "éc": `"` + head + `é"...`,
	} {
		if got := Text(text).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
