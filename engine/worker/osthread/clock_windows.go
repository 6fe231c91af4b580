package osthread

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	performanceCounter = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond     = query(kernel32.NewProc("QueryPerformanceFrequency"))
	start              = query(performanceCounter)
)

func query(counter *windows.LazyProc) (value int64) {
	_, _, _ = counter.Call(uintptr(unsafe.Pointer(&value))) // neither can fail
	return value
}

// Now returns the time since the process began, to a microsecond or better. Go's own clock moves only every 0.5 to 15.6 ms here.
func Now() time.Duration {
	ticks := query(performanceCounter) - start
	// Whole seconds apart, as ticks times 1e9 would overflow within the hour.
	return time.Duration(ticks/ticksPerSecond)*time.Second + time.Duration(ticks%ticksPerSecond*1e9/ticksPerSecond)
}

// CPUTimeGrain is the step in which CPUTime moves.
const CPUTimeGrain = time.Second / 64
