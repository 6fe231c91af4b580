package files

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A params file begins with these words and the number of its format. One without them is of format 1.
const (
	paramsHeading = "rubble params"
	paramsFormat  = 1
)

const space = `[\s\p{Zs}]` // text from a web page has no-break spaces

var (
	headingLine = regexp.MustCompile(`(?i)^rubble` + space + `+params` + space + `+(\d+)` + space + `*(#.*)?$`)
	tunedName   = regexp.MustCompile(`^[^\s"=,;:]+$`)
	comment     = regexp.MustCompile(space + `+#.*$`)
	quotedText  = regexp.MustCompile(`^("(?:[^"\\]|\\.)*"|'[^']*'|“[^”]*”|‘[^’]*’)(` + space + `*#.*)?$`)
	plainText   = regexp.MustCompile(`^[\pL\pN_.+-]+(,? [\pL\pN_.+-]+)*$`)
)

// Tuned is one "name = value" of a params file.
type Tuned struct {
	Name, Value string // the value without its quotes
	Line        int

	comment string // after the value, with the space before it
}

// Params is a file of tuned values. It keeps its lines, so that writing it back loses no comment.
type Params struct {
	Values []Tuned

	lines      []string
	hasHeading bool
}

// ParseParams reads a params file. Errors begin "name:line:".
func ParseParams(name string, data []byte) (Params, error) {
	text, err := Decode(data)
	if err != nil {
		return Params{}, fmt.Errorf("%s:1: %w", name, err)
	}
	var p Params
	lineOf := map[string]int{}
	for line := range strings.Lines(text) {
		p.lines = append(p.lines, strings.TrimSuffix(line, "\n"))
		if err := p.read(strings.TrimSpace(line), lineOf); err != nil {
			return Params{}, fmt.Errorf("%s:%d: %w", name, len(p.lines), err)
		}
	}
	return p, nil
}

func (p *Params) read(line string, lineOf map[string]int) (err error) {
	if line == "" || line[0] == '#' {
		return nil
	}
	if heading := headingLine.FindStringSubmatch(line); heading != nil {
		p.hasHeading = true
		if heading[1] != strconv.Itoa(paramsFormat) {
			return fmt.Errorf("the file is of format %s, and this version of Rubble reads format %d", heading[1], paramsFormat)
		}
		return nil
	}
	name, rest, found := strings.Cut(line, "=")
	tuned := Tuned{Name: strings.TrimSpace(name), Line: len(p.lines)}
	if !found || !tunedName.MatchString(tuned.Name) {
		return fmt.Errorf("the line is %.60q; it must be NAME = VALUE, or a comment after #", line)
	}
	if tuned.Value, tuned.comment, err = readTuned(strings.TrimSpace(rest)); err != nil {
		return fmt.Errorf("%s %w", tuned.Name, err)
	}
	if earlier, repeated := lineOf[tuned.Name]; repeated {
		return fmt.Errorf("%s is on line %d too; remove one of them", tuned.Name, earlier)
	}
	lineOf[tuned.Name], p.Values = tuned.Line, append(p.Values, tuned)
	return nil
}

func readTuned(text string) (value, remark string, err error) {
	quoted := quotedText.FindStringSubmatch(text)
	switch {
	case text == "":
		return "", "", errors.New(`has no value; write "" for an empty text`)
	case quoted == nil && strings.ContainsRune(`"'“‘`, []rune(text)[0]):
		return "", "", errors.New("has a quote that does not close at the end of its value")
	case quoted == nil:
		remark = comment.FindString(text)
		return strings.TrimSuffix(text, remark), remark, nil
	case text[0] != '"':
		letters := []rune(quoted[1])
		return string(letters[1 : len(letters)-1]), quoted[2], nil
	}
	if value, err = strconv.Unquote(quoted[1]); err != nil {
		return "", "", errors.New(`has a \ that begins no escape; write \\ for one`)
	}
	return value, quoted[2], nil
}

// Rewrite returns the file's text with these values. Of the other names, it drops those that are known and
// keeps the rest, which may belong to a plugin or to another version of the scenario.
func (p Params) Rewrite(values []Tuned, isKnown func(name string) bool) string {
	var text strings.Builder
	if !p.hasHeading {
		fmt.Fprintf(&text, "%s %d\n", paramsHeading, paramsFormat)
	}
	write := func(tuned Tuned, remark string) {
		if !plainText.MatchString(tuned.Value) {
			tuned.Value = strconv.Quote(tuned.Value)
		}
		if strings.HasPrefix(remark, "#") {
			remark = " " + remark
		}
		fmt.Fprintf(&text, "%s = %s%s\n", tuned.Name, tuned.Value, remark)
	}
	unwritten, old := slices.Clone(values), p.Values
	for i, line := range p.lines {
		if len(old) == 0 || old[0].Line != i+1 {
			text.WriteString(line + "\n")
			continue
		}
		if at := slices.IndexFunc(unwritten, func(tuned Tuned) bool { return tuned.Name == old[0].Name }); at >= 0 {
			write(unwritten[at], old[0].comment)
			unwritten = slices.Delete(unwritten, at, at+1)
		} else if !isKnown(old[0].Name) {
			text.WriteString(line + "\n")
		}
		old = old[1:]
	}
	for _, tuned := range unwritten {
		write(tuned, "")
	}
	return text.String()
}
