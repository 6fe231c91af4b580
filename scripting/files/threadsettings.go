package files

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// threadKey is one of the six keys of ThreadSettings.txt.
type threadKey struct {
	name    string
	value   *int
	lo, hi  int
	allowed string
	setOn   int // the line that gave the value
}

func workerKeys(prefix string, w *world.Worker) []threadKey {
	return []threadKey{
		{name: prefix + "InvPrecision", value: &w.Skip, hi: math.MaxInt32, allowed: "0 or more"},
		{name: prefix + "Priority", value: &w.Priority, lo: world.LowestPriority, hi: world.HighestPriority,
			allowed: fmt.Sprintf("from %d to %d", world.LowestPriority, world.HighestPriority)},
		{name: prefix + "ProcessorID", value: &w.CPU, lo: math.MinInt32, hi: math.MaxInt32,
			allowed: "a core, or below 0 to leave it to the OS"},
	}
}

// ParseThreadSettings reads the entries "Key(hint): value" of a classic ThreadSettings.txt.
// A key that is missing keeps its classic value. Errors begin "name:line:".
func ParseThreadSettings(name string, data []byte) (collisions, movement world.Worker, err error) {
	text, err := Decode(data)
	if err != nil {
		return world.Worker{}, world.Worker{}, fmt.Errorf("%s:1: %w", name, err)
	}
	collisions = world.Worker{Skip: 5, Priority: world.LowestPriority, CPU: -1}
	movement = world.Worker{CPU: -1}
	keys := append(workerKeys("AsteroidCollisionsThread", &collisions), workerKeys("AsteroidMovementThread", &movement)...)

	for entries := (entryScanner{rest: text, line: 1}); entries.more(); {
		line := entries.line
		if err := readEntry(&entries, keys); err != nil {
			return world.Worker{}, world.Worker{}, fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
	return collisions, movement, nil
}

func readEntry(entries *entryScanner, keys []threadKey) error {
	line := entries.line
	word := entries.key()
	found := slices.IndexFunc(keys, func(key threadKey) bool { return strings.EqualFold(key.name, word) })
	if found < 0 {
		return unknownKey(word, keys)
	}
	key := &keys[found]
	text, err := entries.value()
	if err != nil {
		return fmt.Errorf("%s %w", key.name, err)
	}
	number, err := strconv.Atoi(minusSigns.Replace(text))
	switch {
	case err != nil || number < key.lo || number > key.hi:
		return fmt.Errorf("%s is %.40q; it must be a whole number, %s", key.name, text, key.allowed)
	case key.setOn > 0 && number != *key.value:
		return fmt.Errorf("%s is %d here but %d on line %d; remove one of them", key.name, number, *key.value, key.setOn)
	}
	*key.value, key.setOn = number, line
	return nil
}

// Text pasted from a slide or a web page carries these.
var minusSigns = strings.NewReplacer("\u2212", "-", "\u2013", "-")

func unknownKey(word string, keys []threadKey) error {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.name
	}
	if nearest := sandbox.Suggest(word, names); nearest != "" {
		return fmt.Errorf("unknown key %.60q; did you mean %s?", word, nearest)
	}
	return fmt.Errorf("unknown key %.60q; the keys are %s", word, strings.Join(names, ", "))
}
