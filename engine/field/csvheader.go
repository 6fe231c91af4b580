package field

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// mostTitleLines is how far down the header may be.
const mostTitleLines = 200

// header is the line that names the columns, and the text below it.
type header struct {
	row       int
	separator rune
	names     []string
	width     int                   // up to the last cell that has a name
	columns   [len(columnNames)]int // the cell that holds each column, or -1
	below     string
}

var (
	unitSuffix    = regexp.MustCompile(`\s*([(\[].*[)\]]|/.*)$`)
	unitName      = regexp.MustCompile(`^[(\[]?(-|\pL{1,3}(/\pL{1,3})?)[)\]]?$`)
	nameFillers   = strings.NewReplacer("_", "", " ", "", "\u00a0", "", "-", "", ".", "", "#", "", "\uFEFF", "")
	otherSpelling = strings.NewReplacer("position", "", "pos", "", "velocity", "v", "vel", "v")
	shortNames    = map[string]string{"r": "radius", "rad": "radius", "radii": "radius", "m": "mass", "xv": "vx", "yv": "vy", "zv": "vz"}
)

func plainName(cell string) string {
	return nameFillers.Replace(unitSuffix.ReplaceAllString(strings.ToLower(strings.TrimSpace(cell)), ""))
}

// findHeader takes the line and the separator that yield the most column names.
func findHeader(text string) (head *header, row int, err error) {
	if !isFilled(text) {
		return nil, 1, errors.New("the file is empty")
	}
	most := 0
	for rest := text; rest != "" && row < mostTitleLines; {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		row++
		for _, separator := range ",;\t| " {
			candidate := &header{row: row, separator: separator, below: rest}
			if separator == ' ' {
				line = strings.TrimLeft(line, "# ")
			}
			candidate.names, _ = candidate.reader(line).Read() // a line that is no table has no names
			if known := candidate.findColumns(); known > most && (known > 1 || separator != ' ') {
				head, most = candidate, known
			}
		}
	}
	if head == nil {
		return nil, 1, fmt.Errorf("no header found; the row above the numbers must name its columns, from %s", strings.Join(columnNames[:], ", "))
	}
	return head, head.row, head.checkNames()
}

func (h *header) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = h.separator, -1, true
	reader.TrimLeadingSpace, reader.LazyQuotes = h.separator != '\t', true
	return reader
}

// findColumns returns how many it found. A full name wins over another spelling, as "r" may also be red.
func (h *header) findColumns() (known int) {
	names := make([]string, len(h.names))
	for at, cell := range h.names {
		names[at] = plainName(cell)
		if isFilled(cell) {
			h.width = at + 1
		}
	}
	isColor := slices.Contains(names, "g") && slices.Contains(names, "b")
	for column, want := range columnNames {
		at := slices.Index(names, want)
		if at < 0 {
			at = slices.IndexFunc(names, func(name string) bool {
				name = otherSpelling.Replace(name)
				return name == want || shortNames[name] == want && (name != "r" || !isColor)
			})
		}
		h.columns[column] = at
		if at >= 0 {
			known++
		}
	}
	return known
}

// checkNames refuses a header that would be misread in silence.
func (h *header) checkNames() error {
	for at, cell := range h.names {
		name := plainName(cell)
		for column, want := range columnNames {
			switch first := h.columns[column]; {
			case first >= 0 && first != at && name == want:
				return fmt.Errorf("columns %d and %d are both %s; remove or rename one", first+1, at+1, want)
			case first < 0 && column >= firstPositive && sortedLetters(name) == sortedLetters(want):
				return fmt.Errorf("column %d is %q; did you mean %s?", at+1, cell, want)
			case first < 0 && want == "radius" && name == "diameter":
				return fmt.Errorf("column %d is %q; halve its values and name it radius", at+1, cell)
			}
		}
	}
	return nil
}

// sortedLetters is the same for two words that differ by swapped or doubled letters.
func sortedLetters(word string) string {
	return string(slices.Compact(slices.Sorted(slices.Values([]rune(word)))))
}

// eachRow visits the rows that hold a body. With an error it returns that row's line.
func (h *header) eachRow(visit func(cells []string) error) (int, error) {
	reader := h.reader(h.below)
	for first := true; ; first = false {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return 0, nil
		}
		if err != nil {
			return h.row + 1, err
		}
		line, _ := reader.FieldPos(0)
		if !slices.ContainsFunc(cells, isFilled) || h.isComment(cells) || slices.Equal(cells, h.names) || first && h.isUnits(cells) {
			continue
		}
		if h.swallowsRows(cells) {
			return h.row + line, errors.New("a quote opens in this row and is not closed")
		}
		if err := visit(cells); err != nil {
			return h.row + line, err
		}
	}
}

// isUnits reports whether a row has only such cells as "m/s", "[kg]" or "-" in the columns that are read.
func (h *header) isUnits(cells []string) bool {
	found := false
	for _, at := range h.columns {
		if at < 0 || at >= len(cells) || !isFilled(cells[at]) {
			continue
		}
		cell := strings.ToLower(strings.TrimSpace(cells[at]))
		if !unitName.MatchString(cell) || slices.Contains([]string{"nan", "inf", "na", "n/a", "nil"}, cell) {
			return false
		}
		found = true
	}
	return found && h.width > 1
}

// isComment tells a remark from a row that starts with a colour such as #ff8800, or a spreadsheet's #N/A.
func (h *header) isComment(cells []string) bool {
	first := cells[0]
	return strings.HasPrefix(first, "```") || first == "#" || strings.HasPrefix(first, "# ") || strings.HasPrefix(first, "#") && len(cells) < h.width
}

// swallowsRows reports whether a quoted cell runs on over what looks like a row of the table.
func (h *header) swallowsRows(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		_, later, wraps := strings.Cut(cell, "\n")
		return wraps && strings.Count(later, string(h.separator)) >= h.width-1 && strings.ContainsAny(later, "0123456789")
	})
}
