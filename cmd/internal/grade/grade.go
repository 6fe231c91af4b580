// Package grade runs an exercise's checks on hand-ins, each hand-in in a process of its own, and writes the results.
package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rubble/scripting/api"
)

// Verdict is what became of one check.
type Verdict struct {
	Message string // why it failed, in one line; empty if it passed
	Note    string // a reservation about a check that passed, in one line
	Output  string // the message in full, and what the check printed
}

func failure(format string, args ...any) Verdict {
	message := fmt.Sprintf(format, args...)
	return Verdict{Message: message, Output: message}
}

// Mark is a check and its verdict.
type Mark struct {
	api.Check
	Verdict
}

func (m Mark) passed() bool { return m.Message == "" }

func (m Mark) score() float64 {
	if m.passed() {
		return m.Points
	}
	return 0
}

// Result is one hand-in's marks.
type Result struct {
	File  string
	Marks []Mark
}

// Passed reports whether every check has passed.
func (r Result) Passed() bool {
	return !slices.ContainsFunc(r.Marks, func(m Mark) bool { return !m.passed() })
}

// message is that of the first check that failed, or else the first note.
func (r Result) message() string {
	var fault, note string
	for _, m := range r.Marks {
		fault, note = cmp.Or(fault, m.Message), cmp.Or(note, m.Note)
	}
	return cmp.Or(fault, note)
}

func (r Result) scores() (score, most string) {
	var got, all float64
	for _, m := range r.Marks {
		got, all = got+m.score(), all+m.Points
	}
	const digits = 12 // so that 0.1 and 0.2 make 0.3
	return strconv.FormatFloat(got, 'g', digits, 64), strconv.FormatFloat(all, 'g', digits, 64)
}

func status(passed bool) string {
	if passed {
		return "passed"
	}
	return "failed"
}

// oneLine also drops the control codes, which a terminal that shows a file of marks would obey.
func oneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, isGap), " ")
}
