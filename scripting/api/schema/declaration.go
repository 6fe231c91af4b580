// Package schema declares Lua names with their keys, types, ranges, defaults and help, and checks values against
// those declarations. It keeps no state, so all of it is safe for concurrent use.
package schema

import "rubble/engine/world"

// Type is a set of the kinds of value that a key accepts.
type Type uint16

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
	Name      string
	Type      Type
	Class     string     // the Entry that describes a result or a hook's argument further
	Min, Max  float64    // of a number or of each component; both zero is ±world.Largest
	Usual     [2]float64 // the range of its slider, if the full range is too wide to be useful
	Longest   int        // bytes in a string; 0 is no limit
	Words     []string   // the strings allowed, if not all
	MoreWords bool       // a script can add to the Words, so any string passes here
	Keys      []Key
	Default   Value
	Required  bool
	ReadOnly  bool
	Help      string

	Annotation string // its type for lua-language-server, where Type says too little
}

// Range returns the bounds of a number or of each component.
func (k *Key) Range() (lo, hi float64) {
	if k.Min == 0 && k.Max == 0 {
		return -world.Largest, world.Largest
	}
	return k.Min, k.Max
}

// TakesFalse reports whether false is a value of this setting. For all others, false clears the setting.
func (k *Key) TakesFalse() bool { return k.Type&^Color == Boolean && !k.Default.IsSet() }

// Kind says what an Entry declares.
type Kind int

const (
	Call     Kind = iota // a global function, or a method
	Setting              // a call that changes the keys it names or, with no argument, returns them all
	Hook                 // a global function that the scenario defines
	Class                // a value with fields and methods
	Variable             // a global table
)

// Place says where a call may be made.
type Place int

const (
	Anywhere Place = iota
	TopLevel
	InHooks
)

// Note returns a sentence to append to a call's help, or "" if the call may be made anywhere.
func (p Place) Note() string {
	return map[Place]string{TopLevel: " Only at the top level.", InHooks: " Only in hooks."}[p]
}

// Entry declares one Lua name.
type Entry struct {
	Name    string
	Kind    Kind
	Help    string
	Place   Place
	Changes bool // it changes the run, so force and restitution functions may not call it
	Yields  bool // it came after the first release, so a script that assigns to its name owns that name
	Args    []Key
	Results []Key
	Fields  []Key
	Methods []Entry
}

// Rest is the name of a last argument or result that stands for any number of them.
const Rest = "..."

// FindKey returns the key of that name, or nil.
func FindKey(keys []Key, name string) *Key {
	for i := range keys {
		if keys[i].Name == name {
			return &keys[i]
		}
	}
	return nil
}

func KeyNames(keys []Key) (names []string) {
	for i := range keys {
		names = append(names, keys[i].Name)
	}
	return names
}

func EntryNames(all []Entry) (names []string) {
	for i := range all {
		names = append(names, all[i].Name)
	}
	return names
}

// LongestName limits the names that the program stores outside the script's memory, in bytes.
const LongestName = 200

// Choice declares a key that takes one of some words. The first is the default.
func Choice[Word ~string](name, help string, choices ...Word) Key {
	return Key{Name: name, Type: String, Words: Words(choices...), Default: StringValue(string(choices[0])), Help: help}
}

// Words converts typed strings to plain ones.
func Words[Word ~string](choices ...Word) (words []string) {
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return words
}

// Flag declares a boolean that is false by default.
func Flag(name, help string) Key {
	return Key{Name: name, Type: Boolean, Default: BooleanValue(false), Help: help}
}

// Positive declares a number above zero.
func Positive(name string, byDefault float64, help string) Key {
	return Key{Name: name, Type: Number, Min: world.Smallest, Max: world.Largest, Default: NumberValue(byDefault), Help: help}
}

// NotNegative declares a number that is at least, and by default, zero.
func NotNegative(name, help string) Key {
	return Key{Name: name, Type: Number, Max: world.Largest, Default: NumberValue(0), Help: help}
}

// ZeroVector declares a vector that is zero by default.
func ZeroVector(name, help string) Key {
	return Key{Name: name, Type: Vector, Default: VectorValue(world.Vec3{}), Help: help}
}
