package frame

import (
	"rubble/engine/worker/lab"
	"rubble/engine/world"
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
	Point   lab.Point   // the last that it reached
	Bodies  [2]world.ID // that it is dealing with there, or 0
	Blocked lab.Wait    // if it has gone on from there and waits for a lock
}
