package body

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
)

var attributeEntry = schema.Entry{
	Name: "attribute", Place: schema.TopLevel, Yields: true,
	Help: "Gives every body a number of that name. It is then a key of spawn and field, a field of a body, a column in files and a color_by.",
	Args: []schema.Key{
		{Name: "name", Type: schema.String, Longest: 40, Required: true, Help: "Letters, digits and underscores."},
		{Name: "default", Type: schema.Number, Default: schema.NumberValue(0), Help: "Of a body that is given none."},
		{Name: "options", Type: schema.Table, Keys: []schema.Key{
			schema.Choice("merge", "What a merge leaves: the survivor's value, the sum, or the mean by mass.", world.Keep, world.Sum, world.Mean),
		}},
	},
}

var attributesEntry = schema.Entry{
	Name: "attributes", Yields: true, Help: "Lists the attributes that have been declared, for code that must treat them all.",
	Results: []schema.Key{{
		Name: "list", Type: schema.Table, Annotation: "{ name: string, default: number, merge: string }[]",
		Help: "In the order of their declaration.",
	}},
}

// Attributes is the values of some attributes, by name. It can be compared with ==, and its zero value has none.
type Attributes string

const nameEnd = "="

// With returns them with one more.
func (a Attributes) With(name string, value float64) Attributes {
	return Attributes(binary.LittleEndian.AppendUint64([]byte(string(a)+name+nameEnd), math.Float64bits(value)))
}

// All yields the names and values.
func (a Attributes) All() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for rest := string(a); rest != ""; rest = rest[8:] {
			var name string
			name, rest, _ = strings.Cut(rest, nameEnd)
			if len(rest) < 8 || !yield(name, math.Float64frombits(binary.LittleEndian.Uint64([]byte(rest[:8])))) {
				return
			}
		}
	}
}

// Of returns the value of an attribute, or else its default.
func (a Attributes) Of(attribute world.Attribute) float64 {
	for name, value := range a.All() {
		if name == attribute.Name {
			return value
		}
	}
	return attribute.Default
}

// attributes is those that a script has declared. Once it has started, the simulation has the same.
type attributes struct {
	list []world.Attribute
	set  []attributeSites
	keys []schema.Key
}

// attributeSites is where the parts of an attribute were given, if they were.
type attributeSites struct{ byDefault, merge schema.Site }

// DeclareAttribute implements the function attribute.
func (h *Handles) DeclareAttribute(c bind.Call) {
	name, byDefault, options := c.Arg(0).Text, c.Arg(1), c.Table(2)
	if h.AttributeIndex(name) < 0 {
		h.addAttribute(c, name)
	}
	// A scenario and its plugins may each declare it, as long as they do not contradict each other.
	all, index := &h.attributes, h.AttributeIndex(name)
	attribute, set := &all.list[index], &all.set[index]
	if c.L.Get(2) != lua.LNil {
		if set.byDefault != (schema.Site{}) && attribute.Default != byDefault.Number {
			c.Fail("%s was given the default %s at %s", name, schema.FormatNumber(attribute.Default), set.byDefault)
		}
		attribute.Default, set.byDefault = byDefault.Number, c.Site()
	}
	if merge := world.Blend(options.Get("merge").Text); options.Has("merge") {
		if set.merge != (schema.Site{}) && attribute.Merge != merge {
			c.Fail("%s was given merge = %q at %s", name, attribute.Merge, set.merge)
		}
		attribute.Merge, set.merge = merge, c.Site()
	}
}

func (h *Handles) addAttribute(c bind.Call, name string) {
	all := &h.attributes
	switch {
	case !schema.Identifier.MatchString(name):
		c.Fail("the name is %s; it must be letters, digits and underscores, and not begin with a digit", schema.Describe(c.L.Get(1)))
	case h.HasField(name) || slices.Contains(schema.EntryNames(classEntry.Methods), name):
		c.Fail("a body already has %s; choose another name", name)
	case len(all.list) == world.MostAttributes:
		c.Fail("there are already %d attributes, which is the most", world.MostAttributes)
	}
	key := schema.Key{Name: name, Type: schema.Number, Default: schema.NumberValue(0)} // with a default, nil does not clear it
	all.list, all.set, all.keys = append(all.list, world.Attribute{Name: name}), append(all.set, attributeSites{}), append(all.keys, key)
	h.entry.Fields = append(slices.Clip(h.entry.Fields), key)
}

// ListAttributes implements the function attributes.
func (h *Handles) ListAttributes(c bind.Call) {
	list := c.L.CreateTable(len(h.attributes.list), 0)
	for _, attribute := range h.attributes.list {
		item := c.L.CreateTable(0, 3)
		item.RawSetString("name", lua.LString(attribute.Name))
		item.RawSetString("default", lua.LNumber(attribute.Default))
		item.RawSetString("merge", lua.LString(cmp.Or(attribute.Merge, world.Keep)))
		list.Append(item)
	}
	c.Return(list)
}

// Attributes returns those that the script has declared.
func (h *Handles) Attributes() []world.Attribute { return h.attributes.list }

// AttributeIndex returns the place of an attribute among them, or -1.
func (h *Handles) AttributeIndex(name string) int {
	for i := range h.attributes.list {
		if h.attributes.list[i].Name == name {
			return i
		}
	}
	return -1
}

// Arguments checks the table of a spawn or a field, which takes the attributes as keys too. A key of the call's own comes
// first. It returns the attributes apart, in the order of their declaration.
func (h *Handles) Arguments(c bind.Call) (args bind.Table, given Attributes) {
	own := c.Entry.Args[0].Keys
	if len(h.attributes.list) == 0 {
		return c.Table(0), ""
	}
	args = c.TableOf(0, slices.Concat(own, h.attributes.keys))
	isAttribute := func(name string) bool { return schema.FindKey(own, name) == nil }
	for _, attribute := range h.attributes.list {
		if args.Has(attribute.Name) && isAttribute(attribute.Name) {
			given = given.With(attribute.Name, args.Get(attribute.Name).Number)
		}
	}
	args.Given = slices.DeleteFunc(args.Given, func(arg bind.Argument) bool { return isAttribute(arg.Name) })
	return args, given
}

// attribute returns a body's value as the script should see it at this moment.
func (h *Handles) attribute(b *Handle, index int) lua.LNumber {
	if declared, ok := h.top.bodies[b.ID]; ok {
		return lua.LNumber(declared.attributes.Of(h.attributes.list[index]))
	}
	if b.Removed() {
		return lua.LNumber(b.attributes.Of(h.attributes.list[index]))
	}
	if written := h.visit.lastWrite(b.ID, h.attributes.list[index].Name); written != nil {
		return lua.LNumber(written.Number)
	}
	value, _ := h.sim.Attribute(b.ID, index)
	return lua.LNumber(value)
}

// attributesOf returns all of a body that has just been removed.
func (h *Handles) attributesOf(id world.ID) (all Attributes) {
	for i, attribute := range h.sim.Attributes() {
		value, _ := h.sim.Attribute(id, i)
		all = all.With(attribute.Name, value)
	}
	return all
}
