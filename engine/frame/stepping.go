package frame

import (
	"fmt"

	"rubble/engine/world"
)

// The subjects that are no explored function.
const (
	ScriptThreads = "Script's threads"
	EngineWorkers = "Engine's workers"
)

// Stepping is what the stepping view shows. Its slices are never changed once made.
type Stepping struct {
	Subjects []string // what can be stepped: ScriptThreads, EngineWorkers, and explored functions
	Subject  string   // the one on show, or ""

	Columns []Column
	Log     []Step
	Done    int // the number of the last step that has happened; any later ones are the rest of an order

	Finding string // what is wrong here, or how it has ended
	IsFault bool

	Held          bool   // real threads wait to be stepped
	Deadlocked    bool   // the watchdog waits to be let loose
	Back, Forward int    // how many steps SeekStep can go
	InPast        bool   // this is how real threads stood some steps ago
	CannotUndo    string // why StepThread cannot go on from there, or ""
	Schedule      string // of an explored function's order; "" for real threads
	Playing       bool   // the order goes on by itself
}

// Column is where one thread stands.
type Column struct {
	Thread  string
	Color   int       // for ThreadColor
	Place   string    // "file:line", or ""
	Source  [3]string // the line, between its neighbours
	Doing   string
	Blocked bool
	Ended   bool
	Ways    []string // in which StepThread can make it go on; "" is a plain step
	Bodies  [2]world.ID
}

// Step is a line of the log.
type Step struct {
	Number int
	Thread string
	Place  string
	Text   string // as in "reads box.count = 6"
	Body   world.ID
}

// ThreadColors are Okabe and Ito's, with white for their black.
var ThreadColors = [8][3]uint8{
	{86, 180, 233}, {230, 159, 0}, {0, 158, 115}, {240, 228, 66}, {204, 121, 167}, {0, 114, 178}, {213, 94, 0}, {235, 235, 235},
}

// ThreadColor returns the colour of a script's thread. The main one, 0, is white, and the others take the rest in turn.
func ThreadColor(number int) world.Color {
	last := len(ThreadColors) - 1
	rgb := ThreadColors[last]
	if number > 0 {
		rgb = ThreadColors[(number-1)%last]
	}
	return world.Color{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
}

// BriefVector is a vector as a log shows it, to four digits.
type BriefVector world.Vec3

func (v BriefVector) String() string {
	return fmt.Sprintf("vec3(%.4g, %.4g, %.4g)", v.X, v.Y, v.Z)
}
