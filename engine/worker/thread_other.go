//go:build !linux && !windows

package worker

import (
	"errors"
	"runtime"
	"time"
)

var errUnsupported = errors.New("not available on " + runtime.GOOS)

// isMainThread need not know, as no thread is ever altered here.
func isMainThread() bool { return false }

func threadID() int64 { return 0 }

func cpuTime(int64) time.Duration { return 0 }

func yield() { runtime.Gosched() }

func coreCount() int { return runtime.NumCPU() }

func pin(int) error { return errUnsupported }

func setPriority(int) error { return errUnsupported }
