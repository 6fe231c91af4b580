package api

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
)

const longestLine, longestProse = 500, 4000

var lessonEntries = []Entry{
	{
		Name: "lesson", Place: TopLevel, run: declareLesson, Help: "Makes the scenario a lesson: a question, and a param whose variants answer it.",
		Args: []Key{{Name: "lesson", Type: Table, Required: true, Keys: []Key{
			{Name: "title", Type: String, Longest: longestLine, Required: true, Help: "A few words."},
			{Name: "question", Type: String, Longest: longestProse, Required: true, Help: "What the lesson finds out."},
			{Name: "predict", Type: String, Longest: longestProse, Help: "What to guess before looking."},
			{Name: "explanation", Type: String, Longest: longestProse, Help: "Why it comes out as it does."},
			{Name: "code", Type: String, Longest: longestLine, Help: "Where the Go code is."},
			{Name: "param", Type: String, Help: "The name of the param to turn. Turning it restarts the run."},
			{Name: "variants", Type: Table, Help: "A list of the param's values to compare: by default its choices, or false and true."},
			{Name: "minutes", Type: Number, Max: 1e4, Help: "How long it takes in class."},
		}}},
	},
	{
		Name: "outcome", Place: InHooks, run: outcome, Help: "Shows something measured. The latest value of each label is kept until a restart.",
		Args: []Key{
			{Name: "label", Type: String, Longest: longestLine, Required: true},
			{Name: "value", Type: Number | String, Min: -math.MaxFloat64, Max: math.MaxFloat64, Longest: longestLine, Required: true},
			{Name: "unit", Type: String, Longest: longestName},
		},
	},
	{
		Name: "caveat", run: caveat, Help: "Says why this machine cannot show the effect. It is kept until a restart.",
		Args: []Key{{Name: "text", Type: String, Longest: longestProse, Required: true}},
	},
	{Name: "conclude", Place: InHooks, Changes: true, run: conclude, Help: "Says that enough is measured. A run without a window ends with this frame."},
}

// declaredLesson keeps the variants unchecked until the top level ends, as their param may be declared below.
type declaredLesson struct {
	frame.Lesson
	site     Site
	variants []Value
}

func declareLesson(c call) int {
	args := c.table(0)
	text := func(key string) string { return printable(args.get(key).Text) }
	for _, key := range args.keys {
		if key.Required && text(key.Name) == "" {
			c.fail("it needs a %s", key.Name)
		}
	}
	if c.lesson.Title != "" {
		c.fail("the scenario is a lesson already, since %s", c.lesson.site)
	}
	lesson := declaredLesson{site: c.site(), Lesson: frame.Lesson{
		Title: text("title"), Question: text("question"), Predict: text("predict"), Explanation: text("explanation"),
		Code: text("code"), Param: args.get("param").Text, Minutes: args.get("minutes").Number,
	}}
	if args.has("variants") {
		if lesson.Param == "" {
			c.fail("variants are values of a param, so name one, as in param = \"sync\"")
		}
		lesson.variants = c.variants(args.get("variants").lua.(*lua.LTable))
	}
	c.lesson = lesson
	return 0
}

func (c call) variants(list *lua.LTable) (variants []Value) {
	const most = 64
	if list.Len() == 0 || list.Len() > most || !hasSize(list, list.Len()) {
		c.fail("variants is %s; it must be a list of 1 to %d values", describe(list), most)
	}
	for _, given := range entries(list) {
		variants = append(variants, c.value(&Key{Name: "a variant", Type: Number | Boolean | String, Required: true}, given))
	}
	return variants
}

// settleLesson checks the lesson against the params, once all are declared.
func (s *Script) settleLesson() error {
	lesson := &s.lesson
	if lesson.Param == "" {
		return nil
	}
	refuse := func(format string, args ...any) error {
		return s.ErrorAt(lesson.site, fmt.Errorf("lesson: "+format, args...))
	}
	p, err := s.Param(lesson.Param)
	switch {
	case err != nil:
		return refuse("%v", err)
	case lesson.variants != nil:
	case p.Choices != nil:
		lesson.variants = p.Choices
	case p.Default.Type == Boolean:
		lesson.variants = []Value{booleanValue(false), booleanValue(true)}
	default:
		return refuse("%s has no choices, so list the values to compare in variants", p.Name)
	}
	for i, variant := range lesson.variants {
		if !p.allows(variant) {
			return refuse("a variant is %s; as a value of %s it must be %s", describe(scalarToLua(variant)), p.Name, p.allowed())
		}
		if slices.Contains(lesson.variants[:i], variant) {
			return refuse("the variant %s is listed twice", describe(scalarToLua(variant)))
		}
		lesson.Variants = append(lesson.Variants, variant.String())
	}
	return nil
}

// Lesson returns what the top level gave to lesson{}, if anything.
func (s *Script) Lesson() frame.Lesson { return s.lesson.Lesson }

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

func outcome(c call) int {
	label, value := oneLine(c.arg(0).Text), c.arg(1)
	c.must(c.run.Outcome(frame.Outcome{
		Label: label, IsText: value.Type == String, Text: oneLine(value.Text), Number: value.Number, Unit: oneLine(c.arg(2).Text),
	}))
	return 0
}

func caveat(c call) int {
	c.must(c.stage.Caveat(oneLine(c.arg(0).Text)))
	return 0
}

func conclude(c call) int {
	c.run.Conclude()
	return 0
}
