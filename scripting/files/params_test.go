package files

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rubble/scripting/internal/fuzzseed"
)

func listTuned(t *testing.T, text string) string {
	t.Helper()
	params, err := ParseParams("p", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	var list []string
	for _, tuned := range params.Values {
		list = append(list, fmt.Sprintf("%d:%s=%s", tuned.Line, tuned.Name, tuned.Value))
	}
	return strings.Join(list, "|")
}

func TestFormat1IsReadHoweverItIsSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.params")
	if err != nil {
		t.Fatal(err)
	}
	sample := string(data)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	const want = "3:bounce=0.35|4:count=2500|5:label=two # words|6:tint=#ff8000|7:drag.linear=1e-3|8:threads.mode=async|9:world.gravity=0, -9.8, 0"
	for how, text := range map[string]string{
		"as it is": sample, "UTF-16": wide, "BOM and CRLF": byteOrderMark + strings.ReplaceAll(sample, "\n", "\r\n"),
		"no last line end": strings.TrimSpace(sample), "tabs": strings.ReplaceAll(sample, " = ", "\t=\t"),
		"no-break spaces": strings.Replace(strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(sample,
			" #", "\u00a0#"), " = ", "\u00a0=\u00a0"), "rubble params ", "rubble\u00a0params\u00a0"), "two\u00a0#", "two #", 1),
		"no heading": strings.TrimPrefix(sample, "rubble params 1"), "curly quotes": strings.Replace(sample, `"two # words"`, "“two # words”", 1),
	} {
		if got := listTuned(t, text); got != want {
			t.Errorf("%s: got %s", how, got)
		}
	}
}

func TestBadParamsFilesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"rubble params 2":  "p:1: the file is of format 2",
		"\nbounce 0.5":     `p:2: the line is "bounce 0.5"; it must be NAME = VALUE`,
		"local a = 1":      "p:1: the line is",
		"a =":              "p:1: a has no value",
		`a = "x`:           "p:1: a has a quote that does not close",
		`a = "C:\data"`:    `p:1: a has a \ that begins no escape`,
		"a = 1\nb=1\na= 2": "p:3: a is on line 1 too",
	} {
		if _, err := ParseParams("p", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestRewritingKeepsCommentsAndStrangers(t *testing.T) {
	old, err := ParseParams("p", []byte("# mine\na = 1 # why\nreset = 2\nstranger = 3\n"))
	if err != nil {
		t.Fatal(err)
	}
	got := old.Rewrite([]Tuned{{Name: "new", Value: "4"}, {Name: "a", Value: "5"}}, func(name string) bool { return name != "stranger" })
	if want := "rubble params 1\n# mine\na = 5 # why\nstranger = 3\nnew = 4\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyTextIsWrittenSoThatItReadsBack(t *testing.T) {
	for _, value := range []string{"", " padded ", "a # b", "two\nlines", `"quoted"`, "'", `back\slash`, "\xff\x00", "Ёж", "a = b", "“"} {
		text := Params{}.Rewrite([]Tuned{{Name: "a", Value: value}}, nil)
		if got := listTuned(t, text); got != "2:a="+value {
			t.Errorf("%q came back as %q", value, got)
		}
	}
}

// What is read must come back the same from a rewritten file, and from a new one.
func FuzzParseParams(f *testing.F) {
	sample, err := os.ReadFile("testdata/format1.params")
	if err != nil {
		f.Fatal(err)
	}
	fuzzseed.Add(f, 200, sample, []byte("a = 'x'# why\nb=“y” # é\r\nc = \"\\n\""))
	located := regexp.MustCompile(`^p:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, data []byte) {
		read, err := ParseParams("p", data)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Errorf("an error without a place: %v", err)
			}
			return
		}
		isKnown := func(string) bool { return false }
		for _, text := range []string{read.Rewrite(read.Values, isKnown), read.Rewrite(nil, isKnown), Params{}.Rewrite(read.Values, nil)} {
			again, err := ParseParams("p", []byte(text))
			if err != nil || !slices.EqualFunc(again.Values, read.Values, func(a, b Tuned) bool { return a.Name == b.Name && a.Value == b.Value }) {
				t.Errorf("%+v came back from %q as %+v, %v", read.Values, text, again.Values, err)
			}
		}
	})
}
