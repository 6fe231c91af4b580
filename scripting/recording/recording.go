// Package recording is the file that holds a run: a line that gives the version, and then gzipped lines of JSON.
// The first is a Header, and the others are Events in the order in which they happened.
// Every key is promised for ever. A change that an older release would misread needs a new version.
package recording

import "time"

const (
	signature = "rubble recording "
	version   = 3
	// A recording is written in the oldest format that holds it: the second has Cuts, and the third Header.Resume or Compare.
	firstVersion, cutVersion = 1, 2
)

// Header is how the run began. Its files follow as Answers.
type Header struct {
	Machine Machine `json:"machine"`
	Source  Source  `json:"source"`

	Set       map[string]string `json:"set,omitempty"`
	Seed      *int64            `json:"seed,omitempty"`
	Workers   int               `json:"workers,omitempty"`
	Mode      string            `json:"mode,omitempty"`
	Sync      string            `json:"sync,omitempty"`
	Params    string            `json:"params,omitempty"`
	OwnParams bool              `json:"own_params,omitempty"`
	Use       []string          `json:"use,omitempty"`
	Resume    string            `json:"resume,omitempty"`
	Compare   string            `json:"compare,omitempty"`
	Frames    int               `json:"frames,omitempty"`
	Watch     bool              `json:"watch,omitempty"`
	Window    bool              `json:"window,omitempty"`
	Limits    Limits            `json:"limits"`
}

// Machine is what made a recording.
type Machine struct {
	Release  string `json:"release"`
	Platform string `json:"platform"`
	Workers  int    `json:"workers"` // in lockstep, unless the run says otherwise
}

// Source names a scenario or a plugin. A built-in one has no Path.
type Source struct {
	Name   string `json:"name"`
	Path   string `json:"path,omitempty"`
	Lesson bool   `json:"lesson,omitempty"`
}

// Limits are those that the script ran under.
type Limits struct {
	Time     time.Duration `json:"time_ns"`
	Memory   int64         `json:"memory"`
	String   int           `json:"string"`
	Nesting  int           `json:"nesting"`
	FileSize int           `json:"file_size"`
	Bodies   int           `json:"bodies"`
}

// Event is one thing that reached the run from outside. It has one of Input, Answer, Stats, Cut and End.
type Event struct {
	Frame uint64 `json:"frame"` // how many had run, with restarts and those that failed or were cut
	// Ask numbers the run's questions from 1, afresh after each frame and each Input.
	// A question with no event of its own has the same answer as last time.
	Ask int `json:"ask,omitempty"`

	Input  *Input  `json:"input,omitempty"`
	Answer *Answer `json:"answer,omitempty"`
	Stats  *Stats  `json:"stats,omitempty"`
	Cut    *Cut    `json:"cut,omitempty"`
	End    *End    `json:"end,omitempty"`
}

// Input is what was applied at once, between two frames.
type Input struct {
	Saved    bool     `json:"saved,omitempty"` // a file of the scenario, so it reloads
	Commands Commands `json:"commands,omitempty"`
}

// Topic is a kind of question.
type Topic string

// The topics.
const (
	File         Topic = "file"          // the Text at a path
	BuiltIn      Topic = "built_in"      // the Text of a file within the program
	Checkpoint   Topic = "checkpoint"    // the file at a path, as base64 in the Text
	FindScenario Topic = "find_scenario" // the Source that a name stands for
	FindPlugin   Topic = "find_plugin"   // likewise
	Pace         Topic = "pace"          // the Number of real seconds in a frame, which scales a throw
)

// Question is something that a run asks of its machine.
type Question struct {
	Topic Topic  `json:"topic"`
	Name  string `json:"name,omitempty"`
}

// Answer is what a question gave.
type Answer struct {
	Question
	Text    string  `json:"text,omitempty"`
	Source  Source  `json:"source,omitzero"`
	Number  float64 `json:"number,omitempty"`
	Error   string  `json:"error,omitempty"`
	Missing bool    `json:"missing,omitempty"` // the Error is that there is no such file
}

// Stats is how the part of stats() that depends on the machine has changed since the last call.
type Stats struct {
	Clock   int64        `json:"clock,omitempty"`   // microseconds to add to real_time
	Threads *[2][]string `json:"threads,omitempty"` // the names of the collision worker's, and of the movement worker's
	Figures []int64      `json:"figures,omitempty"` // to add to each; the list is as long as the new one
}

// Cut is where a slow frame was broken off for the user. The next frame takes it up there.
type Cut struct {
	AfterStep bool `json:"after_step,omitempty"` // the step stands; otherwise it was undone
	Calls     int  `json:"calls,omitempty"`      // of Lua's forces and restitutions in the step, or hits reported after it
}

// End is how the run ended.
type End struct {
	Hash     string `json:"hash,omitempty"`      // none if the run was stopped inside a hook
	Error    string `json:"error,omitempty"`     // that ended it
	InFinish bool   `json:"in_finish,omitempty"` // the Error came from the hook finish
	Limit    string `json:"limit,omitempty"`     // the first time that the limit of time or memory cut the script short
	Async    bool   `json:"async,omitempty"`     // the run went on, in async mode; Hash is from before that step
}
