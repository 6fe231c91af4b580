package table

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rubble/engine/world"
)

// This file holds what LAMMPS dumps and XYZ files have in common: rows of words that a program wrote.

// lines is a place in a text.
type lines struct {
	rest   string
	number int // of the line that was taken last
}

func (l *lines) next() string {
	var line string
	line, l.rest, _ = strings.Cut(l.rest, "\n")
	l.number++
	return strings.TrimSpace(line)
}

// nextFilled passes over blank lines, and returns "" at the end.
func (l *lines) nextFilled() string {
	for l.rest != "" {
		if line := l.next(); line != "" {
			return line
		}
	}
	return ""
}

// splitWords cuts a row at spaces, but not at those between double quotes.
func splitWords(row string) []string {
	if strings.Count(row, `"`) < 2 {
		return strings.Fields(row)
	}
	quoted := false
	return strings.FieldsFunc(row, func(letter rune) bool {
		quoted = quoted != (letter == '"')
		return !quoted && (letter == ' ' || letter == '\t')
	})
}

var fortranExponent = strings.NewReplacer("D", "e", "d", "e")

// parseWord reads a number as C or Fortran writes it.
func parseWord(word string) (float64, error) { return parseFloat(fortranExponent.Replace(word), word) }

// parseFloat reads the text that a cell was tidied to.
func parseFloat(text, cell string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	// Go also reads NaN, Inf, 0x1p2 and 1_0.
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.ContainsAny(text, "nNxX_") {
		return 0, fmt.Errorf("%.40q is not a number", cell)
	}
	return value, nil
}

func isNumber(word string) bool {
	_, err := parseWord(word)
	return err == nil
}

func parseCount(line string) (int, error) {
	count, err := strconv.ParseUint(line, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a number of atoms", line)
	}
	return int(count), nil
}

// settleWords is settle for a format that must have positions. The first of the rows shows which cells hold numbers.
func (r *reading) settleWords(l *layout, rows lines) error {
	numeric, first := make([]bool, len(l.names)), splitWords(rows.nextFilled())
	for at := range min(len(numeric), len(first)) {
		numeric[at] = isNumber(first[at])
	}
	if err := r.settle(l, numeric); err != nil {
		return err
	}
	if r.lacksPosition(l) {
		return l.noPosition()
	}
	return nil
}

func (r *reading) addWords(row string, l *layout, adjust func(*world.Body)) error {
	cells := splitWords(row)
	if len(cells) != len(l.names) {
		return fmt.Errorf("the row has %d cells, but the frame has %d columns", len(cells), len(l.names))
	}
	return r.addRow(cells, l, parseWord, adjust)
}

func cutShort(found, count int) error {
	return fmt.Errorf("the file ends after %d of the frame's %d atoms; remove the unfinished frame, or mend its count", found, count)
}
