package frame

import (
	"fmt"
	"strings"
	"time"

	"rubble/engine/world"
)

// Activity is what a thread does from a mark on, or what happens to it at one.
type Activity uint8

// The activities. Signalled and SignalLost are instants; the others last until the lane's next.
const (
	Waiting Activity = iota // for a signal, or for other threads to finish
	Running
	Blocked // on a lock
	Held    // by hand
	Signalled
	SignalLost
)

func (a Activity) String() string {
	return [...]string{"waiting", "running", "blocked", "held", "signalled", "signal lost"}[a]
}

// Mark is a change of activity, or a signal. At counts real time from the making of the simulation.
type Mark struct {
	At       time.Duration
	Activity Activity
}

// Lane is what one thread, and those that replaced it, did.
type Lane struct {
	Name    string // "main", "collisions", "collisions 2", ... "movement", ...
	Marks   []Mark // the first may be older than was asked for, and says how the lane begins
	Signals []Mark // that the thread was sent
}

// Races counts what has gone wrong between threads since the start.
type Races struct {
	TornReads   uint64 // velocities read half old and half new
	LostUpdates uint64 // velocities overwritten by a thread that had not seen them
	LockWaits   uint64
	Deadlocks   uint64 // hung joins included
	MissedHits  uint64 // pairs that passed through each other; counted only under an audit
}

// Wait is one thread of a deadlock.
type Wait struct {
	Thread string
	For    string // "the lock of body 7", "a signal", ...
	From   string // the thread that could end the wait, and does not
}

// Deadlock is a ring of threads that wait for each other.
type Deadlock struct {
	At    time.Duration
	Waits []Wait // never changed once made
}

func (d Deadlock) String() string {
	parts := make([]string, len(d.Waits))
	for i, wait := range d.Waits {
		parts[i] = fmt.Sprintf("%s waits for %s from %s", wait.Thread, wait.For, wait.From)
	}
	return strings.Join(parts, "; ")
}

// Point is a place in a worker's loop at which it can be held. A held worker is about to do what the point says.
type Point string

// The points, in the order of a pass.
const (
	PointWait        Point = "wait"         // asleep, or woken and about to begin
	PointLock        Point = "lock"         // has one body's lock, and is about to take another
	PointRead        Point = "read"         // the velocity of a body, or those of a pair
	PointWriteBack   Point = "write_back"   // what it made of them
	PointHalfWritten Point = "half_written" // x is stored, y and z are not; only with the torn_write fault
	PointReset       Point = "reset"
	PointCheckStop   Point = "check_stop"
)

// Hold is where a worker stands while it is stepped by hand.
type Hold struct {
	On      bool
	Point   Point       // the last that it reached
	Bodies  [2]world.ID // that it is dealing with there, or 0
	Blocked Wait        // if it has gone on from there and waits for a lock
}
