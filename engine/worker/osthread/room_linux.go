package osthread

import (
	"fmt"
	"math"
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// Room returns how many more threads the limits of the process allowed, before it started its first worker.
// It must be known beforehand, since Go ends the process when the OS refuses a thread.
func Room() int { return room() }

var room = sync.OnceValue(func() int {
	// The C library gives each thread a stack as large as the limit on stacks, which counts in full against those on memory.
	const usualStack = 8 << 20
	stack := limitOn(unix.RLIMIT_STACK)
	if stack == unix.RLIM_INFINITY {
		stack = usualStack
	}
	var pages, dataPages, other uint64
	scanFile("/proc/self/statm", &pages, &other, &other, &other, &other, &dataPages)
	stacksIn := func(resource int, usedPages uint64) uint64 {
		limit := limitOn(resource)
		return (limit - min(limit, usedPages*uint64(os.Getpagesize()))) / stack
	}
	tasks := uint64(math.MaxInt32)
	scanFile("/sys/fs/cgroup/pids.max", &tasks)
	return int(min(stacksIn(unix.RLIMIT_AS, pages), stacksIn(unix.RLIMIT_DATA, dataPages), limitOn(unix.RLIMIT_NPROC), tasks))
})

func limitOn(resource int) uint64 {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY}
	_ = unix.Getrlimit(resource, &limit) // it fails only for an unknown resource
	return limit.Cur
}

// scanFile leaves the numbers as they are if the file is missing or has words in their place.
func scanFile(path string, numbers ...any) {
	text, _ := os.ReadFile(path)
	_, _ = fmt.Sscan(string(text), numbers...)
}
