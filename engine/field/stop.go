package field

import "errors"

// ErrStopped is the error of a placing that was told to stop.
var ErrStopped = errors.New("stopped before the bodies were placed")

// stopper ends a placing from the depth of its loops, by a panic that never leaves the package.
type stopper struct {
	stopped func() bool // may be nil
	ticks   uint8
}

// tick is called for each place that is tried.
func (s *stopper) tick() {
	s.ticks++
	if s.ticks == 0 && s.stopped != nil && s.stopped() {
		panic(s)
	}
}

// catchStop must be deferred.
func catchStop(err *error) {
	cause := recover()
	if _, isStop := cause.(*stopper); isStop {
		*err = ErrStopped
	} else if cause != nil {
		panic(cause)
	}
}
