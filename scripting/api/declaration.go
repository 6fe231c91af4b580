// Package api gives a Lua state the names that scenarios use, one file per noun. Each name is declared
// once, in Reference; the checking of arguments and the reading back of settings follow from that.
// Nothing here is safe for concurrent use unless its comment says so.
package api

import (
	"slices"

	"rubble/engine/world"
)

// Type is a set of the kinds of value that a key accepts.
type Type uint16

// The types.
const (
	Number Type = 1 << iota
	Integer
	Boolean
	String
	Vector // with Number: a number stands for all three components
	Span   // {lo, hi}; with Number: a number stands for both
	Color
	Body
	Function
	Pair  // two strings
	Table // with Keys: only those
	Any
)

// Key declares a key of a table, an argument, a result or a field.
type Key struct {
	Name     string
	Type     Type
	Class    string     // the Entry that describes a result or a hook's argument further
	Min, Max float64    // of a number or of each component; both zero is ±world.Largest
	Usual    [2]float64 // the span of its slider, where the whole range would be of no use
	Longest  int        // bytes in a string; 0 is no limit
	Words    []string   // the strings allowed, if not all
	Keys     []Key
	Default  Value
	Required bool
	ReadOnly bool
	Help     string

	Annotation string // its type for lua-language-server, where Type says too little
}

// Range returns the bounds of a number or of each component.
func (k *Key) Range() (lo, hi float64) {
	if k.Min == 0 && k.Max == 0 {
		return -world.Largest, world.Largest
	}
	return k.Min, k.Max
}

// takesFalse reports whether false is a value of a setting, and does not clear it: it is a switch with no fixed default.
func (k *Key) takesFalse() bool { return k.Type == Boolean && !k.Default.IsSet() }

// Kind says what an Entry declares.
type Kind int

// The kinds of entry.
const (
	Call     Kind = iota // a global function, or a method
	Setting              // a call that changes the keys it names or, with no argument, returns them all
	Hook                 // a global function that the scenario defines
	Class                // a value with fields and methods
	Variable             // a global table
)

// Place says where a call may be made.
type Place int

// The places.
const (
	Anywhere Place = iota
	TopLevel
	InHooks
)

// Entry declares one Lua name.
type Entry struct {
	Name    string
	Kind    Kind
	Help    string
	Place   Place
	Changes bool // it changes the run, so force and restitution functions may not call it
	Args    []Key
	Results []Key
	Fields  []Key
	Methods []Entry

	run func(call) int
}

// Reference declares every name that a scenario can use or define. It must not be changed.
var Reference []Entry

// The functions in the entries consult Reference, so an initializer would be a cycle.
func init() {
	Reference = slices.Concat(settingEntries, cameraEntries, lookEntries, spawnEntries, fieldEntries, bodyEntries, searchEntries,
		vec3Entries, forceEntries, hookEntries, hitEntries, paramEntries, stateEntries, statsEntries, runEntries, requireEntries, pluginEntries,
		byHandEntries, lessonEntries, histogramEntries)
	tunables = listTunables()
}

func findKey(keys []Key, name string) *Key {
	for i := range keys {
		if keys[i].Name == name {
			return &keys[i]
		}
	}
	return nil
}

func keyNames(keys []Key) []string {
	var names []string
	for i := range keys {
		names = append(names, keys[i].Name)
	}
	return names
}

func entryNames(entries []Entry) []string {
	names := make([]string, len(entries))
	for i := range entries {
		names[i] = entries[i].Name
	}
	return names
}

func (e *Entry) memberNames() []string { return append(keyNames(e.Fields), entryNames(e.Methods)...) }
