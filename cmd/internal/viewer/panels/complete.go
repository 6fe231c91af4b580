package panels

import (
	"regexp"
	"slices"
	"strings"
)

var (
	lastName = regexp.MustCompile(`([\w.]*?)([.:]?)(\w*)$`)
	// lastKey matches where a key of a call's table is being typed.
	lastKey = regexp.MustCompile(`(\w+)\s*\(?\s*\{(?:(?:[^{}]|\{[^{}]*\})*,)?\s*\w*$`)
)

// completions returns the words that could end a line of Lua, and how many of its last characters they replace.
// The names are as in frame.Frame.
func completions(names []string, line string) (words []string, replaced int) {
	parts := lastName.FindStringSubmatch(line)
	owner, joint, begun := parts[1], parts[2], parts[3]
	within := func(scope string) (found []string, known bool) {
		for _, name := range names {
			word, inside := strings.CutPrefix(name, scope)
			known = known || inside
			if inside && strings.HasPrefix(word, begun) {
				if end := strings.IndexAny(word, ".:{"); end >= 0 {
					word = word[:end]
				}
				found = append(found, word)
			}
		}
		slices.Sort(found)
		return slices.DeleteFunc(slices.Compact(found), func(word string) bool { return word == "" }), known
	}
	scope, fallback := owner+joint, joint
	if call := lastKey.FindStringSubmatch(line); call != nil {
		scope = call[1] + "{"
	}
	words, known := within(scope)
	if !known {
		words, _ = within(fallback)
	}
	return words, len(begun)
}
