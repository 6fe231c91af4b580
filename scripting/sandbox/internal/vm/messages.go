package vm

import (
	"cmp"
	"strings"
)

// StackOverflow is lua5.1's message.
const StackOverflow = "stack overflow"

// Problem is the kind of an error whose operands can be named.
type Problem int

const (
	Other Problem = iota
	BadIndex
	BadCall
	BadArithmetic
	BadComparison
)

// Classify reads an error that an instruction raised at place, which is "file:line: ".
// It returns the message without that, and in lua5.1's words where they need no operand.
func Classify(original, place string) (Problem, string) {
	message := strings.TrimPrefix(original, place)
	switch has := func(prefix string) bool { return strings.HasPrefix(message, prefix) }; {
	case has("attempt to index"):
		typeName, _, _ := strings.Cut(strings.TrimPrefix(message, "attempt to index a non-table object("), ")")
		return BadIndex, "attempt to index a " + typeName + " value"
	case has("attempt to call"):
		return BadCall, message
	case has("cannot perform"), has("__unm undefined"):
		return BadArithmetic, message
	case has("attempt to compare"):
		return BadComparison, message
	}
	return Other, cmp.Or(lua51Wording[message], message)
}

var lua51Wording = map[string]string{
	"for statement init must be a number":  "'for' initial value must be a number",
	"for statement limit must be a number": "'for' limit must be a number",
	"for statement step must be a number":  "'for' step must be a number",
	"too many recursions in gettable":      "loop in gettable",
	"too many recursions in settable":      "loop in settable",
	"registry overflow":                    StackOverflow,
}

// Reword tidies an error that was raised inside a Go function. It begins with a space if the VM found no line.
func Reword(message string) string {
	return strings.Replace(strings.TrimPrefix(message, " "), "registry overflow", StackOverflow, 1)
}

// IsCallOverflow reports whether a panic is the VM's for too many calls, which bypasses onError.
func IsCallOverflow(cause any) bool { return cause == "lua callstack overflow" }
