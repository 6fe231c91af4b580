package api

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
)

var paramEntries = []Entry{
	{
		Name: "param", Place: TopLevel, run: declareParam, Help: "Declares a value that can be tuned from outside, and read as params.name.",
		Args: []Key{
			{Name: "name", Type: String, Required: true},
			{Name: "default", Type: Number | Boolean | String, Required: true},
			{Name: "options", Type: Table, Keys: []Key{
				{Name: "min", Type: Number, Default: NumberValue(math.Inf(-1)), Help: "The least that a number may be."},
				{Name: "max", Type: Number, Default: NumberValue(math.Inf(1)), Help: "The most that a number may be."},
				{Name: "step", Type: Number, Min: world.Smallest, Max: world.Largest, Help: "How far a control moves a number at a time."},
				{Name: "choices", Type: Table, Help: "A list of the values allowed."},
				{Name: "help", Type: String, Help: "What it is for."},
			}},
		},
	},
	{Name: "params", Kind: Variable, Help: "The value of each param, by name. Changing one that the top level read reloads the scenario."},
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// Param is a declared param and its value.
type Param struct {
	Name           string
	Value, Default Value
	Min, Max       float64 // infinite where not declared
	Step           float64 // 0 where not declared
	Choices        []Value
	Help           string
	ReadAtTopLevel bool // so a change needs a reload
}

// Parse reads a value as typed on a command line.
func (p *Param) Parse(text string) (Value, error) {
	value, ok := StringValue(text), true
	switch p.Default.Type {
	case Number:
		n, isNumber := parseNumber(text)
		value, ok = NumberValue(n), isNumber
	case Boolean:
		b, err := strconv.ParseBool(strings.TrimSpace(text))
		value, ok = booleanValue(b), err == nil
	}
	if ok && p.allows(value) {
		return value, nil
	}
	var choices []string
	for _, choice := range p.Choices {
		if choice.String() == text { // a number as it is shown, which may be rounded
			return choice, nil
		}
		choices = append(choices, choice.Text)
	}
	return Value{}, fmt.Errorf("%s is %q; it must be %s%s", p.Name, text, p.allowed(), didYouMean(text, choices))
}

// Carry returns the value that the param takes over from an earlier declaration of it.
func (p *Param) Carry(earlier Param) Value {
	value := earlier.Value
	if value.Type == Number {
		value.Number = min(max(value.Number, p.Min), p.Max)
	}
	if earlier.Default != p.Default || !p.allows(value) {
		return p.Default
	}
	return value
}

func (p *Param) allows(value Value) bool {
	if value.Type == Number && !(value.Number >= max(p.Min, -world.Largest) && value.Number <= min(p.Max, world.Largest)) {
		return false
	}
	return value.Type == p.Default.Type && (p.Choices == nil || slices.Contains(p.Choices, value))
}

func (p *Param) allowed() string {
	if p.Choices != nil {
		var choices []string
		for _, choice := range p.Choices {
			choices = append(choices, describe(scalarToLua(choice)))
		}
		return listOf(choices, "or")
	}
	key := Key{Type: p.Default.Type, Min: max(p.Min, -world.Largest), Max: min(p.Max, world.Largest)}
	return key.Allowed()
}

func declareParam(c call) int {
	options := c.table(2)
	p := Param{
		Name: c.arg(0).Text, Default: c.arg(1), Help: options.get("help").Text,
		Min: options.get("min").Number, Max: options.get("max").Number, Step: options.get("step").Number,
	}
	if !identifier.MatchString(p.Name) {
		c.fail("name is %q; it must be letters, digits and _, and not begin with a digit", p.Name)
	}
	if c.caller != nil {
		p.Name = c.caller.label + "." + p.Name
	}
	switch {
	case c.param(p.Name) != nil:
		c.fail("%s is declared twice", p.Name)
	case p.Default.Type != Number && (options.has("min") || options.has("max") || options.has("step")):
		c.fail("%s is not a number, so it takes no min, max or step", p.Name)
	case p.Min > p.Max:
		c.fail("%s has a min of %s, above its max of %s", p.Name, formatNumber(p.Min), formatNumber(p.Max))
	case options.has("choices"):
		p.Choices = c.choices(&p, options.get("choices").lua.(*lua.LTable))
	}
	if !p.allows(p.Default) {
		c.fail("the default of %s is %s; it must be %s", p.Name, describe(c.L.Get(2)), p.allowed())
	}
	var err error
	p.Value, err = c.top.Tune(p)
	c.must(err)
	c.params = append(c.params, p)
	return 0
}

func (c call) choices(p *Param, list *lua.LTable) []Value {
	if list.Len() == 0 || !hasSize(list, list.Len()) {
		c.fail("choices is %s; it must be a list of values", describe(list))
	}
	var choices []Value
	for _, given := range entries(list) {
		choice, ok := c.entry.Args[1].convert(given)
		if !ok || !p.allows(choice) {
			c.fail("a choice of %s is %s; like the default, it must be %s", p.Name, describe(given), p.allowed())
		}
		choices = append(choices, choice)
	}
	return choices
}

func (s *Script) param(name string) *Param {
	for i := range s.params {
		if s.params[i].Name == name {
			return &s.params[i]
		}
	}
	return nil
}

func (s *Script) paramWithin(prefix, name string) *Param {
	for i := range s.params {
		if rest, ok := strings.CutPrefix(s.params[i].Name, prefix); ok && rest == name {
			return &s.params[i]
		}
	}
	return s.param(name)
}

// Params returns the params in order of declaration.
func (s *Script) Params() []Param { return slices.Clone(s.params) }

// Param returns the named param, or an error that lists those there are.
func (s *Script) Param(name string) (Param, error) {
	if p := s.param(name); p != nil {
		return *p, nil
	}
	var names []string
	for i := range s.params {
		names = append(names, s.params[i].Name)
	}
	return Param{}, errors.New(unknownName("the scenario", "param", lua.LString(name), names))
}

// SetParam changes the value of a declared param, without running the top level again.
func (s *Script) SetParam(name string, value Value) { s.param(name).Value = value }

// newParams returns the global params. It stays empty, so that every read is seen.
// A plugin's looks first for the names that begin with its prefix.
func (s *Script) newParams(prefix string) *lua.LTable {
	params := s.box.L.NewTable()
	params.Metatable = s.newMeta(&Entry{Name: "params"}, map[string]func(call) int{
		"__index": func(c call) int {
			p := s.paramWithin(prefix, c.fieldName())
			if p == nil {
				if owner := s.plugin(c.fieldName()); owner != nil {
					return c.result(owner.params)
				}
				_, err := s.Param(prefix + c.fieldName())
				c.raise("%v", err)
				return 0
			}
			p.ReadAtTopLevel = p.ReadAtTopLevel || s.top != nil
			return c.result(scalarToLua(p.Value))
		},
		"__newindex": func(c call) int {
			c.raise("params can only be read; declare one with param(), and keep values that the script changes in state")
			return 0
		},
	})
	return s.readNatively(params)
}
