package schema

import "rubble/engine/world"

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
