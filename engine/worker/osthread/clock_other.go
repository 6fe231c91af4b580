//go:build !windows

package osthread

import "time"

var start = time.Now()

// Now returns the time since the process began, to a microsecond or better.
func Now() time.Duration { return time.Since(start) }

// CPUTimeGrain is the step in which CPUTime moves.
const CPUTimeGrain = time.Microsecond
