package api

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

const longestLine, longestProse, mostListed = 500, 4000, 64

var lessonEntries = []Entry{
	{
		Name: "lesson", Place: TopLevel, Help: "Makes the scenario a lesson: a question, and a param whose variants answer it.",
		Args: []Key{{Name: "lesson", Type: Table, Required: true, Keys: []Key{
			{Name: "title", Type: String, Longest: longestLine, Required: true, Help: "A few words."},
			{Name: "question", Type: String, Longest: longestProse, Required: true, Help: "What the lesson finds out."},
			{Name: "predict", Type: String, Longest: longestProse, Help: "What to guess before looking."},
			{Name: "guesses", Type: Table, Annotation: "string[]", Help: "The predictions to choose from."},
			{Name: "answer", Type: Integer, Min: 1, Max: mostListed, Help: "The number of the right guess."},
			{Name: "terms", Type: Table, Annotation: "string[]", Help: "The words that it defines, each as \"word: meaning\"."},
			{Name: "broken", Type: String, Longest: longestProse, Help: "A few lines of code with the fault. They are shown with the question."},
			{Name: "mended", Type: String, Longest: longestProse, Help: "The same without it, shown beside them in the explanation."},
			{Name: "exercise", Type: String, Longest: longestLine, Help: "The exercise that goes with it, as rubble grade takes it."},
			{Name: "explanation", Type: String, Longest: longestProse, Help: "Why it comes out as it does."},
			{Name: "code", Type: String, Longest: longestLine, Help: "Where the Go code is."},
			{Name: "param", Type: String, Help: "The name of the param to vary. Changing it restarts the run."},
			{Name: "variants", Type: Table, Help: "A list of the param's values to compare: by default its choices, or false and true."},
			{Name: "minutes", Type: Number, Max: 1e4, Help: "How long it takes in class."},
		}}},
	},
	{
		Name: "outcome", Place: InHooks, Help: "Shows something measured. The latest value of each label is kept until a restart.",
		Args: []Key{
			{Name: "label", Type: String, Longest: longestLine, Required: true},
			{Name: "value", Type: Number | String, Min: -math.MaxFloat64, Max: math.MaxFloat64, Longest: longestLine, Required: true},
			{Name: "unit", Type: String, Longest: schema.LongestName},
		},
	},
	{
		Name: "caveat", Help: "Says why this machine cannot show the effect. It is kept until a restart.",
		Args: []Key{{Name: "text", Type: String, Longest: longestProse, Required: true}},
	},
	{Name: "conclude", Place: InHooks, Changes: true, Help: "Says that the lesson has measured enough. A run without a window ends with this frame."},
}

// lesson keeps the variants unchecked until the top level ends, as their param may be declared below.
type lesson struct {
	frame.Lesson
	site     Site
	variants []Value
}

func (l *lesson) declare(c call) {
	args := c.Table(0)
	text := func(key string) string { return printable(args.Get(key).Text) }
	for _, key := range c.Entry.Args[0].Keys {
		if key.Required && text(key.Name) == "" {
			c.Fail("it needs a %s", key.Name)
		}
	}
	if l.Title != "" {
		c.Fail("the scenario is a lesson already, since %s", l.site)
	}
	added := lesson{site: c.Site(), Lesson: frame.Lesson{
		Title: text("title"), Question: text("question"), Predict: text("predict"), Explanation: text("explanation"),
		Code: text("code"), Param: args.Get("param").Text, Minutes: args.Get("minutes").Number,
		Guesses: lineList(c, "guesses"), Answer: int(args.Get("answer").Number), Exercise: oneLine(args.Get("exercise").Text),
		Broken: listing(args.Get("broken").Text), Mended: listing(args.Get("mended").Text),
	}}
	if added.Answer > len(added.Guesses) {
		c.Fail("answer is %d, but there are %d guesses", added.Answer, len(added.Guesses))
	}
	for _, line := range lineList(c, "terms") {
		word, meaning, found := strings.Cut(line, ": ")
		if !found {
			c.Fail("the term %q must be written as \"word: meaning\"", line)
		}
		added.Terms = append(added.Terms, frame.Term{Word: word, Meaning: meaning})
	}
	if args.Has("variants") {
		if added.Param == "" {
			c.Fail("variants are values of a param, so name one, as in param = \"sync\"")
		}
		added.variants = valueList(c, "variants", &Key{Name: "a variant", Type: Number | Boolean | String, Required: true})
	}
	*l = added
}

// valueList returns the list under a key of the call's table, if there is one.
func valueList(c call, key string, item *Key) (values []Value) {
	list, given := c.Table(0).Get(key).Lua.(*lua.LTable)
	if !given {
		return nil
	}
	if list.Len() == 0 || list.Len() > mostListed || !schema.HasSize(list, list.Len()) {
		c.Fail("%s is %s; it must be a list of 1 to %d values", key, schema.Describe(list), mostListed)
	}
	for _, value := range sandbox.Pairs(list) {
		values = append(values, c.Check(item, value))
	}
	return values
}

func lineList(c call, key string) (lines []string) {
	for _, value := range valueList(c, key, &Key{Name: "one of the " + key, Type: String, Longest: longestLine, Required: true}) {
		lines = append(lines, oneLine(value.Text))
	}
	return lines
}

// listing keeps the lines of some code, without the margin that they share.
func listing(text string) string {
	var lines []string
	margin := math.MaxInt
	for line := range strings.Lines(strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\t", "  ")) {
		line = strings.TrimRight(line, " \r\n")
		if line != "" {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
		}
		lines = append(lines, line)
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// resolve checks the lesson against the params, once all are declared.
func (l *lesson) resolve(b *bind.Binder, declared *params) error {
	if l.Param == "" {
		return nil
	}
	refuse := func(format string, args ...any) error { return b.ErrorAt(l.site, "lesson: "+format, args...) }
	p, err := declared.Param(l.Param)
	switch {
	case err != nil:
		return refuse("%v", err)
	case l.variants != nil:
	case p.Choices != nil:
		l.variants = p.Choices
	case p.Default.Type == Boolean:
		l.variants = []Value{schema.BooleanValue(false), schema.BooleanValue(true)}
	default:
		return refuse("%s has no choices, so list the values to compare in variants", p.Name)
	}
	for i, variant := range l.variants {
		if !p.allows(variant) {
			return refuse("a variant is %s; as a value of %s it must be %s", schema.Describe(variant.Scalar()), p.Name, p.allowed())
		}
		if slices.Contains(l.variants[:i], variant) {
			return refuse("the variant %s is listed twice", schema.Describe(variant.Scalar()))
		}
		l.Variants = append(l.Variants, variant.String())
	}
	return nil
}

// printable puts each paragraph of a text on one line, so that a long string may be wrapped and indented in the script.
func printable(text string) string {
	var paragraphs, words []string
	for line := range strings.Lines(strings.ToValidUTF8(text, "?") + "\n\n") {
		if more := strings.Fields(line); len(more) > 0 {
			words = append(words, more...)
		} else if len(words) > 0 {
			paragraphs, words = append(paragraphs, strings.Join(words, " ")), nil
		}
	}
	return strings.Join(paragraphs, "\n")
}

func oneLine(text string) string { return strings.ReplaceAll(printable(text), "\n", " ") }

func (h *host) outcome(c call) {
	label, value := oneLine(c.Arg(0).Text), c.Arg(1)
	c.Must(h.run.Outcome(frame.Outcome{
		Label: label, IsText: value.Type == String, Text: oneLine(value.Text), Number: value.Number, Unit: oneLine(c.Arg(2).Text),
	}))
}

func (h *host) caveat(c call) { c.Must(h.Caveat(oneLine(c.Arg(0).Text))) }

func (h *host) conclude(call) { h.run.Conclude() }
