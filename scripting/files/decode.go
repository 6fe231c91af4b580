// Package files reads text as people save it, and tells when they save it again.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\uFEFF"

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// Decode returns a file's text as UTF-8 with LF line ends. It reads UTF-8 and UTF-16 in either byte
// order, each with or without a byte order mark, and takes anything else for Windows-1252.
func Decode(data []byte) (string, error) {
	text, err := toUTF8(data)
	if err != nil {
		return "", err
	}
	// Old Windows tools end a file with Ctrl-Z.
	text = lineEnds.Replace(strings.TrimSuffix(strings.TrimLeft(text, byteOrderMark), "\x1a"))
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("line %d holds a zero byte, so this is not a text file; save it as UTF-8", 1+strings.Count(before, "\n"))
	}
	return text, nil
}

func toUTF8(data []byte) (string, error) {
	if order, wide := utf16Order(data); wide {
		if len(data)%2 != 0 {
			return "", errors.New("the file starts as UTF-16 but ends in the middle of a character; save it again")
		}
		return unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().String(string(data))
	}
	text := strings.TrimPrefix(string(data), byteOrderMark)
	if utf8.ValidString(text) {
		return text, nil
	}
	return charmap.Windows1252.NewDecoder().String(text)
}

// utf16Order goes by the byte order mark, or else by the zero half of each ASCII character:
// code and numbers are largely ASCII, whatever the language of the comments.
func utf16Order(data []byte) (order unicode.Endianness, wide bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.BigEndian, true
	}
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	enough := max(1, len(data)/10)
	switch {
	case zeros[1] >= enough && zeros[1] > 4*zeros[0]:
		return unicode.LittleEndian, true
	case zeros[0] >= enough && zeros[0] > 4*zeros[1]:
		return unicode.BigEndian, true
	}
	return order, false
}
