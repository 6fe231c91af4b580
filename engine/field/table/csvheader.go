package table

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
	*layout   // up to the last cell that has a name
	line      int
	separator rune
	cells     []string // as the line has them
	below     string
}

var unitName = regexp.MustCompile(`^[(\[]?(-|\pL{1,3}(/\pL{1,3})?)[)\]]?$`)

func newHeader(line string, separator rune, below lines) *header {
	h := &header{line: below.number, separator: separator, below: below.rest}
	if separator == ' ' {
		line = strings.TrimLeft(line, "# ")
	}
	h.cells, _ = h.reader(line).Read() // a line that is no table has no names
	names := h.cells
	for len(names) > 0 && !isFilled(names[len(names)-1]) {
		names = names[:len(names)-1]
	}
	h.layout = recognise(names)
	return h
}

// findHeader takes the line and the separator that yield the most columns that are known, or that the script names.
func (r *reading) findHeader() (head *header, err error) {
	if !isFilled(r.Text) {
		return nil, errors.New("the file is empty")
	}
	most, hasRows := 0, false
	for text := (lines{rest: r.Text}); text.rest != "" && text.number < mostTitleLines; {
		line, _, _ := strings.Cut(text.rest, "\n")
		text.next()
		hasRows = hasRows || head != nil && head.isBody(line)
		for _, separator := range ",;\t| " {
			candidate := newHeader(line, separator, text)
			if known := candidate.countKnown(r.Columns); known > most && (known > 1 || separator != ' ') {
				if hasRows {
					r.line = text.number
					return nil, fmt.Errorf("a second table begins here, below the one of line %d; keep one table in a file", head.line)
				}
				head, most = candidate, known
			}
		}
	}
	if head == nil {
		return r.guessHeader()
	}
	return head, nil
}

// isBody reports whether a line has numbers under x and y.
func (h *header) isBody(line string) bool {
	cells, _ := h.reader(line).Read() // a line that is no table has no cells
	isNumeric := func(at int) bool { return at >= 0 && at < len(cells) && beginsLikeNumber(cells[at]) }
	return isNumeric(h.at[position]) && isNumeric(h.at[position+1])
}

func (h *header) countKnown(columns map[string]Column) (known int) {
	for q, quantity := range Quantities {
		if column := columns[quantity]; h.at[q] >= 0 || column.Name != "" && h.find(column) >= 0 {
			known++
		}
	}
	return known
}

// guessHeader serves a table in which no name is known. The rows begin at the first line with two numbers, and the
// line above names them if it has as many cells. Only the script can say what they hold.
func (r *reading) guessHeader() (*header, error) {
	above, text := "", lines{rest: r.Text}
	for text.rest != "" && text.number < mostTitleLines {
		before := text
		line := text.nextFilled()
		for _, separator := range ";\t|, " {
			row := newHeader(line, separator, before)
			numbers := slices.DeleteFunc(slices.Clone(row.names), func(cell string) bool { return !beginsLikeNumber(cell) })
			if len(numbers) < 2 || strings.HasPrefix(line, "#") {
				continue
			}
			head := newHeader(above, separator, before)
			if len(head.names) != len(row.names) {
				head.layout = emptyLayout(make([]string, len(row.names)))
			}
			if r.lacksPosition(head.layout) {
				r.line = head.line
				return nil, fmt.Errorf("no header found: %w", head.noPosition())
			}
			return head, nil
		}
		above = line
	}
	return nil, fmt.Errorf("no header found; the row above the numbers must name its columns, from %s", strings.Join(Quantities[:], ", "))
}

var (
	labelWord  = regexp.MustCompile(`[:=]$|^[#%/!*;]+$`)
	remarkWord = regexp.MustCompile(`(?i)^(note|comment|remark)s?$`)
	unitWord   = regexp.MustCompile(`^[(\[].*[)\]]$`)
)

// fitTo deals with a header that has more cells than any row. Some may be no names: a label, or units between spaces.
func (h *header) fitTo(widest int, columns map[string]Column) error {
	if widest == 0 || widest >= len(h.names) {
		return nil
	}
	names := h.names
	if h.separator == ' ' {
		names = slices.DeleteFunc(slices.Clone(names), unitWord.MatchString)
	}
	surplus := max(0, len(names)-widest)
	isKnown := func(name string) bool { return (&header{layout: recognise([]string{name})}).countKnown(columns) > 0 }
	isLabel := slices.ContainsFunc(names[:surplus], labelWord.MatchString) && !slices.ContainsFunc(names[:surplus], isKnown)
	mayLead := slices.ContainsFunc(h.names[:max(0, slices.Max(h.at[:]))], func(name string) bool { return !isKnown(name) })
	switch {
	case surplus == 0 || isLabel:
		h.layout = recognise(names[surplus:])
	case h.separator == ' ' && mayLead && !remarkWord.MatchString(h.names[widest]):
		return fmt.Errorf("the header has %d words (%s) but no row has more than %d cells, so it is not clear which is which; "+
			"leave one word for each column", len(h.names), h.list(h.all()), widest)
	}
	return nil
}

func (h *header) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = h.separator, -1, true
	reader.TrimLeadingSpace, reader.LazyQuotes = h.separator != '\t', true
	return reader
}

// eachRow visits the rows below the header that are no remarks, with r.line set to each.
func (r *reading) eachRow(h *header, visit func(cells []string) error) error {
	reader := h.reader(h.below)
	for first := true; ; first = false {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			r.line = h.line + 1
			return err
		}
		if !slices.ContainsFunc(cells, isFilled) || h.isComment(cells) || slices.Equal(cells, h.cells) || first && h.isUnits(cells) {
			continue
		}
		line, _ := reader.FieldPos(0)
		r.line = h.line + line
		if h.swallowsRows(cells) {
			return errors.New("a quote opens in this row and is not closed")
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
}

// isUnits reports whether a row has only such cells as "m/s", "[kg]" or "-" in the columns that are read.
func (h *header) isUnits(cells []string) bool {
	found := false
	for _, at := range h.at {
		if at < 0 || at >= len(cells) || !isFilled(cells[at]) {
			continue
		}
		cell := strings.ToLower(strings.TrimSpace(cells[at]))
		if !unitName.MatchString(cell) || slices.Contains([]string{"nan", "inf", "na", "n/a", "nil"}, cell) {
			return false
		}
		found = true
	}
	return found && len(h.names) > 1
}

// isComment tells a remark from a row that starts with a colour such as #ff8800, or a spreadsheet's #N/A.
func (h *header) isComment(cells []string) bool {
	first := cells[0]
	return strings.HasPrefix(first, "```") || first == "#" || strings.HasPrefix(first, "# ") ||
		strings.HasPrefix(first, "#") && len(cells) < len(h.names)
}

// swallowsRows reports whether a quoted cell runs on over what looks like a row of the table.
func (h *header) swallowsRows(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		_, later, wraps := strings.Cut(cell, "\n")
		return wraps && strings.Count(later, string(h.separator)) >= len(h.names)-1 && strings.ContainsAny(later, "0123456789")
	})
}
