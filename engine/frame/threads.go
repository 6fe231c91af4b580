package frame

import (
	"cmp"
	"fmt"

	"rubble/engine/worker"
	"rubble/engine/worker/lab"
	"rubble/engine/world"
)

// A program that uses engine/sim knows the lab's values by these names, so they are kept.
type (
	Activity = lab.Activity
	Mark     = lab.Mark
	Lane     = lab.Lane
	Wait     = lab.Wait
	Deadlock = lab.Deadlock
	Point    = lab.Point
)

// The activities of a lane.
const (
	Waiting, Running, Blocked, Held = lab.Waiting, lab.Running, lab.Blocked, lab.Paused
	Signalled, SignalLost           = lab.Signalled, lab.SignalLost
	Spinning, Ready, Ended          = lab.Spinning, lab.Ready, lab.Ended
)

// The points at which the engine's two workers can be paused, in the order of a pass.
const (
	PointWait              = worker.PointWait
	PointLock        Point = "lock"         // has one body's lock, and is about to take another
	PointRead        Point = "read"         // the velocity of a body, or those of a pair
	PointWriteBack   Point = "write_back"   // what it made of them
	PointHalfWritten Point = "half_written" // x is stored, y and z are not; only with the torn_write fault
	PointReset             = worker.PointReset
	PointCheckStop         = worker.PointCheckStop
)

// Races counts what has gone wrong between threads since the start.
type Races struct {
	TornReads   uint64 // velocities read half old and half new
	LostUpdates uint64 // velocities overwritten by a thread that had not seen them
	LockWaits   uint64
	Deadlocks   uint64 // hung joins included
	MissedHits  uint64 // pairs that passed through each other; counted only under an audit
}

// Hold is where a worker stands while it is stepped by hand.
type Hold struct {
	On      bool
	Point   Point       // the last that it reached
	Bodies  [2]world.ID // that it is dealing with there, or 0
	Blocked Wait        // if it has gone on from there and waits for a lock
}

var nextActs = map[Point]string{
	PointWait:        "waits for a signal, or is about to begin a pass",
	PointLock:        "has one lock, and wants another",
	PointRead:        "is about to read",
	PointWriteBack:   "is about to write back",
	PointHalfWritten: "has written x, but not yet y and z",
	PointReset:       "is about to reset its event",
	PointCheckStop:   "is about to check the stop flag",
}

// Describe tells where a worker stands.
func (hold Hold) Describe() string {
	act := cmp.Or(nextActs[hold.Point], "is paused")
	switch a, b := hold.Bodies[0], hold.Bodies[1]; {
	case !hold.On:
		return "runs freely"
	case hold.Blocked.For != "":
		return fmt.Sprintf("waits for %s from %s", hold.Blocked.For, hold.Blocked.From)
	case b != 0:
		return fmt.Sprintf("%s: bodies %d and %d", act, a, b)
	case a != 0:
		return fmt.Sprintf("%s: body %d", act, a)
	}
	return act
}
