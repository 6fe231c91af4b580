package output

import (
	"math"
	"regexp"
	"strconv"
)

var (
	plainNumber = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
	// A spreadsheet that expects semicolons or tabs begins a cell after those too, and heeds no quotes there.
	formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s\p{Z}\p{C}"]*[-+=@＝＋－＠])`)
)

// Cell returns a script's text such that no spreadsheet takes it for a formula.
func Cell(text string) string {
	if plainNumber.MatchString(text) {
		return text
	}
	for formulaStart.MatchString(text) { // one match may hold the separator of the next
		text = formulaStart.ReplaceAllString(text, "$1'$2")
	}
	return text
}

// appendNumber writes the fewest digits that read back as the same bits, and counts without an exponent.
// What is not finite leaves the cell empty.
func appendNumber(row []byte, n float64) []byte {
	switch {
	case math.IsNaN(n) || math.IsInf(n, 0):
		return row
	case n == math.Trunc(n) && math.Abs(n) < 1e16:
		return strconv.AppendFloat(row, n, 'f', -1, 64)
	}
	return strconv.AppendFloat(row, n, 'g', -1, 64)
}
