package files

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"rubble/scripting/internal/fuzzseed"
)

func asUTF16(text string, order binary.AppendByteOrder) []byte {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func TestDecodeGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	const want = "-- Größe in €\nworld { size = 9 }\n"
	windows := strings.ReplaceAll(want, "\n", "\r\n")
	for name, data := range map[string][]byte{
		"UTF-8":             []byte(want),
		"BOM and CRLF":      []byte(byteOrderMark + windows),
		"CR":                []byte(strings.ReplaceAll(want, "\n", "\r")),
		"Ctrl-Z":            []byte(windows + "\x1a"),
		"UTF-16LE with BOM": asUTF16(byteOrderMark+windows, binary.LittleEndian),
		"UTF-16BE with BOM": asUTF16(byteOrderMark+windows, binary.BigEndian),
		"UTF-16LE":          asUTF16(want, binary.LittleEndian),
		"UTF-16BE":          asUTF16(want, binary.BigEndian),
		"Windows-1252":      []byte("-- Gr\xf6\xdfe in \x80\r\nworld { size = 9 }\r\n"),
	} {
		if got, err := Decode(data); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestDecodeRefusesWhatIsNotText(t *testing.T) {
	for data, want := range map[string]string{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00": "line 3 holds a zero byte",
		"\xff\xfea\x00b": "ends in the middle of a character",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	fuzzseed.Add(f, 200, []byte("a\r\nb"), []byte("caf\xe9\x1a"), asUTF16("x = 1\r\n", binary.LittleEndian),
		asUTF16(byteOrderMark+"é𝄞", binary.BigEndian))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, _ := Decode(data); !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			t.Errorf("decoded to %q", text)
		}
	})
}
