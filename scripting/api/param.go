package api

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

var paramEntries = []Entry{
	{
		Name: "param", Place: TopLevel, Help: "Declares a value that can be tuned from outside, and read as params.name.",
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

// Param is a declared param and its value.
type Param struct {
	Name           string
	Value, Default Value
	Min, Max       float64 // infinite where not declared
	Step           float64 // 0 where not declared
	Choices        []Value
	Help           string
	ReadAtTopLevel bool // the top level read it, so a change needs a reload
}

// Parse reads a value as typed on a command line.
func (p *Param) Parse(text string) (Value, error) {
	value, ok := StringValue(text), true
	switch p.Default.Type {
	case Number:
		n, isNumber := schema.ParseNumber(text)
		value, ok = NumberValue(n), isNumber
	case Boolean:
		b, err := strconv.ParseBool(strings.TrimSpace(text))
		value, ok = schema.BooleanValue(b), err == nil
	}
	if ok && p.allows(value) {
		return value, nil
	}
	var choices []string
	for _, choice := range p.Choices {
		if choice.String() == text { // a control shows a number rounded
			return choice, nil
		}
		choices = append(choices, choice.Text)
	}
	return Value{}, fmt.Errorf("%s is %q; it must be %s%s", p.Name, text, p.allowed(), schema.DidYouMean(text, choices))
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
			choices = append(choices, schema.Describe(choice.Scalar()))
		}
		return schema.Join(choices, "or")
	}
	if p.Min == p.Max { // a Key takes two zeros for no bounds
		return schema.FormatNumber(p.Min)
	}
	key := Key{Type: p.Default.Type, Min: max(p.Min, -world.Largest), Max: min(p.Max, world.Largest)}
	return key.Allowed()
}
