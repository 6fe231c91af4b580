package api

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
)

const longestLine, longestProse = 500, 4000

var lessonEntries = []Entry{
	{
		Name: "lesson", Place: TopLevel, Help: "Makes the scenario a lesson: a question, and a param whose variants answer it.",
		Args: []Key{{Name: "lesson", Type: Table, Required: true, Keys: []Key{
			{Name: "title", Type: String, Longest: longestLine, Required: true, Help: "A few words."},
			{Name: "question", Type: String, Longest: longestProse, Required: true, Help: "What the lesson finds out."},
			{Name: "predict", Type: String, Longest: longestProse, Help: "What to guess before looking."},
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
	}}
	if args.Has("variants") {
		if added.Param == "" {
			c.Fail("variants are values of a param, so name one, as in param = \"sync\"")
		}
		added.variants = variantList(c, args.Get("variants").Lua.(*lua.LTable))
	}
	*l = added
}

func variantList(c call, list *lua.LTable) (variants []Value) {
	const most = 64
	if list.Len() == 0 || list.Len() > most || !schema.HasSize(list, list.Len()) {
		c.Fail("variants is %s; it must be a list of 1 to %d values", schema.Describe(list), most)
	}
	for _, given := range schema.Pairs(list) {
		variants = append(variants, c.Check(&Key{Name: "a variant", Type: Number | Boolean | String, Required: true}, given))
	}
	return variants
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
