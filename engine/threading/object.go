// Package threading defines what the objects that a script's threads share mean: when an operation can go ahead, and
// what it does. It runs nothing and knows no Lua. Package live applies these rules to threads as they run, and package
// search to every order of their steps. Nothing here is safe for concurrent use.
package threading

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"rubble/engine/worker/osthread"
)

// MostThreads is how many threads a script may have at one time.
const MostThreads = 256

// Value is what an object holds. It can be compared with ==, and never changes. Go's nil is no value.
type Value interface{ String() string }

type (
	Number float64
	Bool   bool
	Text   string
	// Misuse is the result of an operation that breaks its object's rules. The operation has no effect.
	Misuse string
	// List is the result of Keys.
	List struct{ Items []Value }
)

func (n Number) String() string { return strconv.FormatFloat(float64(n), 'g', 14, 64) }
func (b Bool) String() string   { return strconv.FormatBool(bool(b)) }
func (m Misuse) String() string { return string(m) }
func (l *List) String() string  { return strconv.Itoa(len(l.Items)) + " keys" }

func (t Text) String() string {
	const longest = 40
	for at := range string(t) { // so that no character is cut in two
		if at >= longest {
			return strconv.Quote(string(t[:at])) + "..."
		}
	}
	return strconv.Quote(string(t))
}

// Kind is the type of an Object.
type Kind string

const (
	Thread    Kind = "thread"
	Table     Kind = "shared"
	Atomic    Kind = "atomic"
	Mutex     Kind = "mutex"
	Condition Kind = "condition"
	Semaphore Kind = "semaphore"
	Barrier   Kind = "barrier"
	Channel   Kind = "channel"
	Event     Kind = "event"
)

// Object is a thread, or something that threads share.
type Object struct {
	Kind  Kind
	Name  string
	Size  int     // a barrier's threads, or a channel's capacity
	Mutex *Object // a condition's
	Code  Code    // a thread's
	Cell  Cell    // under a search, only the state that it starts in

	Home *Home  // of the scheduler that made it
	ID   int    // counts that scheduler's objects
	Lane string // its name on the timeline and in the stepping view, if it is live

	history history
}

// Home tells one scheduler's objects from another's, and counts them.
type Home struct{ Objects int }

// Adopt gives a new object its place.
func (h *Home) Adopt(o *Object) {
	o.Home, o.ID = h, h.Objects
	h.Objects++
}

func (o *Object) String() string { return o.Name }

// Cell is all of an object that changes.
type Cell struct {
	Value   Value     // an atomic's value, or a thread's results
	Count   int       // a semaphore's permits, or a table's length
	Flag    bool      // an event is set, a channel is closed, or a thread has ended
	Owner   *Object   // the thread that holds a mutex
	Waiting []*Object // the threads that another must wake
	Queue   []Value   // a channel's messages
	Fields  map[Value]Value
}

// Clone returns a cell that shares no memory with this one.
func (c *Cell) Clone() *Cell {
	clone := *c
	clone.Waiting, clone.Queue, clone.Fields = slices.Clone(c.Waiting), slices.Clone(c.Queue), maps.Clone(c.Fields)
	return &clone
}

// Store sets a table's field. The table's length ends before the first missing item.
func (c *Cell) Store(key, value Value) {
	if value == nil {
		delete(c.Fields, key)
		if n, ok := key.(Number); ok && n >= 1 && n <= Number(c.Count) && n == Number(int(n)) {
			c.Count = int(n) - 1
		}
		return
	}
	if c.Fields == nil {
		c.Fields = map[Value]Value{}
	}
	c.Fields[key] = value
	for c.Fields[Number(c.Count+1)] != nil {
		c.Count++
	}
}

// Memory holds the objects' cells.
type Memory interface {
	Peek(*Object) *Cell // to read
	Edit(*Object) *Cell // to change
}

// Scheduler decides when one thread's steps happen.
type Scheduler interface {
	// Make returns the object to use for a new one.
	Make(*Object) (*Object, error)
	// Do waits until the operation has happened, and returns its result.
	Do(Op) (Value, error)
}

// ErrStopped is what Do returns to a thread that must end at once.
var ErrStopped = errors.New("the thread was stopped")

// Code is what a thread runs. Given the same results, it must ask for the same operations.
type Code interface {
	Load(self *Object, s Scheduler) Runner
	Placement() osthread.Placement
	// Describe emits comparable values, which are equal for two Codes only if they do the same.
	Describe(emit func(any))
}

// Runner is one run of a Code.
type Runner interface {
	Run() (results Value, err error)
	// Describe emits comparable values for all that decides what a run that waits in Do will do next.
	// It reports false if some of that is out of its sight.
	Describe(emit func(any)) bool
	// Computed returns how many instructions a run that waits in Do has taken since its last step.
	Computed() int
}
