//go:build !linux && !windows && !darwin

package osthread

import (
	"errors"
	"runtime"
	"time"
)

var errUnsupported = errors.New("not available on " + runtime.GOOS)

// isMainThread need not know, as no thread is ever altered here.
func isMainThread() bool { return false }

// ID returns the OS's number for the calling thread.
func ID() int64 { return 0 }

// CPUTime is not known here.
func CPUTime(int64) time.Duration { return 0 }

// Yield offers the core to another thread.
func Yield() { runtime.Gosched() }

func coresOfProcess() (cores []int) {
	for core := range runtime.NumCPU() {
		cores = append(cores, core)
	}
	return cores
}

func pin(int) error { return errUnsupported }

func setPriority(int) error { return errUnsupported }
