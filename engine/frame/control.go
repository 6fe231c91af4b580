package frame

// ControlKind says what sort of widget a control needs.
type ControlKind uint8

// The kinds of control.
const (
	NumberControl  ControlKind = iota
	IntegerControl             // a number that is whole
	BooleanControl             // "true" or "false"
	ChoiceControl              // one of Choices
	TextControl                // a string, or a vector such as "0, -9.8, 0"
)

// ParamsGroup is the Group of a scenario's own params, which come first.
const ParamsGroup = "params"

// Control is a param or a setting that can be tuned. Values are texts, as a person types them and as
// SetControl takes them, so a window needs to know nothing of what they mean.
type Control struct {
	Name  string // unique, for commands: "bounce", "drag.strength", "threads.collisions.skip"
	Group string // ParamsGroup, a plugin's name, "threads", "collisions", "response", "world" or "look"
	Label string // the name within the group
	Help  string
	Kind  ControlKind

	Value   string  // in force. A number may be "false" for none, or "function"
	Default string  // what ResetControl goes back to: what the script declares
	Number  float64 // Value, for a number or an integer; NaN if it is none or a function
	Tuned   bool    // set from outside the script, so that SaveParams writes it

	// Min and Max are the ends of a slider: finite, with Min <= Max, and steady while it is dragged.
	// Unless Bounded they are only a handy span, and a typed value may lie outside.
	Min, Max float64
	Bounded  bool
	Step     float64 // 0 for any
	Choices  []string
}
