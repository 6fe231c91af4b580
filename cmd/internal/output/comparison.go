package output

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/scenario"
)

const proseWidth = 80

// Comparison is a lesson, and what a run of each variant measured.
type Comparison struct {
	Name     string
	Path     string // of its file; empty if it is built in
	Lesson   frame.Lesson
	Guess    int // the student's prediction, counted from 1; 0 for none
	variants []variant
}

type variant struct {
	Value     api.Value `json:"value,omitzero"`
	Concluded bool      `json:"concluded"`
	*Results
}

// Add takes in a run that has ended.
func (c *Comparison) Add(s *scenario.Scenario) {
	c.variants = append(c.variants, variant{s.Variant(), s.Lesson().Concluded || s.Quit(), ResultsOf(s)})
}

// WriteJSON writes one object on one line.
func (c *Comparison) WriteJSON(w io.Writer) error {
	l := c.Lesson
	return writeJSON(w, struct {
		Name        string       `json:"name"`
		Title       string       `json:"title"`
		Question    string       `json:"question"`
		Predict     string       `json:"predict"`
		Explanation string       `json:"explanation"`
		Code        string       `json:"code"`
		Param       string       `json:"param"`
		Minutes     float64      `json:"minutes"`
		Guesses     []string     `json:"guesses,omitempty"`
		Answer      int          `json:"answer,omitempty"`
		Terms       []frame.Term `json:"terms,omitempty"`
		Broken      string       `json:"broken,omitempty"`
		Mended      string       `json:"mended,omitempty"`
		Exercise    string       `json:"exercise,omitempty"`
		Variants    []variant    `json:"variants"`
	}{
		c.Name, l.Title, l.Question, l.Predict, l.Explanation, l.Code, l.Param, l.Minutes,
		l.Guesses, l.Answer, l.Terms, l.Broken, l.Mended, l.Exercise, c.variants,
	})
}

// WriteQuestion writes all that a student may see before the prediction.
func (c *Comparison) WriteQuestion(w io.Writer) error {
	l := c.Lesson
	var guesses string
	for i, guess := range l.Guesses {
		guesses += fmt.Sprintf("  %d. %s\n", i+1, guess)
	}
	return writeParts(w, "", prose("", l.Title), prose("", l.Question), indented(l.Broken), prose("Predict: ", l.Predict), guesses)
}

// WriteAnswer writes the outcomes side by side, the caveats, the explanation with its code and terms, and the exercise.
func (c *Comparison) WriteAnswer(w io.Writer) error {
	l := c.Lesson
	parts := []string{c.table()}
	for _, caveat := range c.caveats() {
		parts = append(parts, prose("Caveat: ", caveat))
	}
	parts = append(parts, prose("", l.Verdict(c.Guess)), prose("", l.Explanation), beside(l.Broken, l.Mended))
	for _, term := range l.Terms {
		parts = append(parts, prose(term.Word+": ", term.Meaning))
	}
	parts = append(parts, prose("The code: ", l.Code))
	if advice, commands := l.Homework(c.Name, c.Path); advice != "" {
		parts = append(parts, prose("Exercise: ", advice), indented(commands))
	}
	return writeParts(w, "\n", parts...)
}

func writeParts(w io.Writer, lead string, parts ...string) error {
	_, err := io.WriteString(w, lead+strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n"))
	return err
}

func indented(code string) (text string) {
	for line := range strings.Lines(code) {
		text += strings.TrimRight("  "+line, " \n") + "\n"
	}
	return text
}

// beside sets broken code to the left of the mended.
func beside(broken, mended string) string {
	if broken == "" || mended == "" {
		return indented(mended)
	}
	left, right := strings.Split("Broken\n"+broken, "\n"), strings.Split("Mended\n"+mended, "\n")
	lines, width := make([]string, max(len(left), len(right))), 0
	for _, line := range left {
		width = max(width, utf8.RuneCountInString(line))
	}
	copy(lines, left)
	for i := range lines {
		lines[i] = fmt.Sprintf("%-*s | ", width, lines[i])
		if i < len(right) {
			lines[i] += right[i]
		}
	}
	return indented(strings.Join(lines, "\n"))
}

// table has a row for each label and a column for each variant.
func (c *Comparison) table() string {
	rows := [][]string{{c.Lesson.Param}}
	for column, v := range c.variants {
		rows[0] = append(rows[0], v.Value.String())
		for _, o := range v.Outcomes {
			at := 1 + slices.IndexFunc(rows[1:], func(row []string) bool { return row[0] == o.Label })
			if at == 0 {
				at, rows = len(rows), append(rows, append([]string{o.Label}, slices.Repeat([]string{"-"}, len(c.variants))...))
			}
			rows[at][1+column] = frame.Outcome(o).Shown()
		}
	}
	if c.Lesson.Param == "" {
		rows = rows[1:]
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		fmt.Fprintf(table, "  %s\n", strings.Join(row, "\t"))
	}
	_ = table.Flush() // a Builder takes everything
	return text.String()
}

// caveats gives each once, and says to which variants it applies unless that is all.
func (c *Comparison) caveats() (texts []string) {
	holders := map[string][]string{}
	for _, v := range c.variants {
		caveats := slices.Clone(v.Caveats)
		if !v.Concluded {
			caveats = append(caveats, "The run was stopped before it had finished measuring.")
		}
		for _, text := range caveats {
			if holders[text] == nil {
				texts = append(texts, text)
			}
			holders[text] = append(holders[text], v.Value.String())
		}
	}
	for i, text := range texts {
		if len(holders[text]) < len(c.variants) {
			texts[i] = fmt.Sprintf("(%s = %s) %s", c.Lesson.Param, strings.Join(holders[text], ", "), text)
		}
	}
	return texts
}

// prose wraps a text, each line of which is a paragraph. An empty text gives nothing, not even the lead.
func prose(lead, text string) string {
	if text == "" {
		return ""
	}
	var paragraphs []string
	for paragraph := range strings.Lines(lead + text) {
		var lines []string
		for word := range strings.FieldsSeq(paragraph) {
			if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < proseWidth {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
		paragraphs = append(paragraphs, strings.Join(lines, "\n")+"\n")
	}
	return strings.Join(paragraphs, "\n")
}
