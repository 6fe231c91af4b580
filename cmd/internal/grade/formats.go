package grade

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"unicode"

	"rubble/cmd/internal/output"
)

// Summary returns a line for a hand-in, and under it why it failed, or a note.
func (r Result) Summary() string {
	score, most := r.scores()
	return fmt.Sprintf("%s  %s/%s  %s\n%s", status(r.Passed()), score, most, oneLine(r.File), indented(r.message()))
}

// Details returns a line for each check, with the output of those that failed. A fault gets its output only once.
func (r Result) Details() string {
	var text strings.Builder
	said := map[string]bool{}
	for _, m := range r.Marks {
		fmt.Fprintf(&text, "%s  %s\n", status(m.passed()), m.Name)
		switch {
		case m.passed():
			text.WriteString(indented(m.Note))
		case said[m.Message]:
			text.WriteString(indented(m.Message))
		default:
			said[m.Message] = true
			text.WriteString(indented(m.Output))
		}
	}
	score, most := r.scores()
	return fmt.Sprintf("%s\n%s has %s, with %s of %s points\n", &text, oneLine(r.File), status(r.Passed()), score, most)
}

// indented keeps a hand-in's words from passing for a result.
func indented(text string) (lines string) {
	for line := range strings.Lines(text) {
		lines += strings.TrimRight("        "+line, " \n") + "\n"
	}
	return lines
}

// WriteCSV writes a row for each hand-in.
func WriteCSV(w io.Writer, results []Result) error {
	rows := [][]string{{"file", "status", "score", "max_score", "message"}}
	for _, r := range results {
		score, most := r.scores()
		rows = append(rows, []string{output.Cell(r.File), status(r.Passed()), score, most, output.Cell(r.message())})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteGradescope writes a results.json, with a test for each check. Among several hand-ins, it names the file too.
func WriteGradescope(w io.Writer, results []Result) error {
	type test struct {
		Name     string  `json:"name"`
		Score    float64 `json:"score"`
		MaxScore float64 `json:"max_score"`
		Status   string  `json:"status"`
		Output   string  `json:"output"`
	}
	tests := []test{}
	for _, r := range results {
		for _, m := range r.Marks {
			if len(results) > 1 {
				m.Name = r.File + ": " + m.Name
			}
			tests = append(tests, test{m.Name, m.score(), m.Points, status(m.passed()), plainText(m.Output)})
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]test{"tests": tests})
}

// plainText replaces the control codes, which JSON would pass on to whatever stores or shows the marks.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

type (
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
	}
	junitReport struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		Failure *junitFailure `xml:"failure"`
		Note    string        `xml:"system-out,omitempty"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Output  string `xml:",chardata"`
	}
)

// WriteJUnit writes a suite for each hand-in, with a case for each check.
func WriteJUnit(w io.Writer, results []Result) error {
	var report junitReport
	for _, r := range results {
		suite := junitSuite{Name: r.File, junitCounts: junitCounts{Tests: len(r.Marks)}}
		for _, m := range r.Marks {
			test := junitCase{Name: m.Name, Class: r.File, Note: m.Note}
			if !m.passed() {
				test.Failure = &junitFailure{m.Message, m.Output}
				suite.Failures++
			}
			suite.Cases = append(suite.Cases, test)
		}
		report.Suites = append(report.Suites, suite)
		report.Tests, report.Failures = report.Tests+suite.Tests, report.Failures+suite.Failures
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
