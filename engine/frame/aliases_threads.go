package frame

import "rubble/engine/worker/lab"

// Other names for the lab's types.
type (
	Activity = lab.Activity
	Mark     = lab.Mark
	Lane     = lab.Lane
	Wait     = lab.Wait
	Deadlock = lab.Deadlock
	Point    = lab.Point
)

// Other names for the activities and the points.
const (
	Waiting    = lab.Waiting
	Running    = lab.Running
	Blocked    = lab.Blocked
	Held       = lab.Paused
	Signalled  = lab.Signalled
	SignalLost = lab.SignalLost

	PointWait        Point = "wait"
	PointLock        Point = "lock"
	PointRead        Point = "read"
	PointWriteBack   Point = "write_back"
	PointHalfWritten Point = "half_written"
	PointReset       Point = "reset"
	PointCheckStop   Point = "check_stop"
)
