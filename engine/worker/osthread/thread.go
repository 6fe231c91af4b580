// Package osthread is what workers need of the OS: a thread of their own, its priority, core and CPU time, a clock, and sleep.
package osthread

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
)

var errNoSuchCore = errors.New("this process has no such core")

// Placement is how the OS is to schedule a thread.
type Placement struct {
	Priority int // from -2, the lowest, to 2
	CPU      int // a core, or below 0 to leave it to the OS
}

// Grant is the placement that a thread really has, and why if that is not what was asked.
type Grant struct {
	Placement
	Refusals []string
}

// allowedCores are those that the process was started on, in order. The OS may let a thread pin itself to others.
var allowedCores = coresOfProcess()

// ForHelper pins helper k to the k-th allowed core after the worker's. A worker that cannot be pinned has free helpers.
func (p Placement) ForHelper(k int) Placement {
	at := slices.Index(allowedCores, p.CPU)
	p.CPU = -1
	if at >= 0 {
		p.CPU = allowedCores[(at+k)%len(allowedCores)]
	}
	return p
}

// Start runs body on an OS thread of its own, and returns once that thread is placed.
func Start(wanted Placement, body func()) Grant {
	granted := make(chan Grant)
	go func() {
		runtime.LockOSThread()
		if isMainThread() {
			// The main thread cannot end. Keep it busy until another has taken the job.
			defer runtime.UnlockOSThread()
			granted <- Start(wanted, body)
			return
		}
		// The thread is never unlocked, so it ends with the goroutine and no other inherits its placement.
		countThreads(1)
		defer countThreads(-1)
		granted <- place(wanted)
		body()
	}()
	return <-granted
}

func place(wanted Placement) Grant {
	grant := Grant{Placement: Placement{CPU: -1}}
	if wanted.CPU >= 0 {
		err := errNoSuchCore
		if slices.Contains(allowedCores, wanted.CPU) {
			err = pin(wanted.CPU)
		}
		if err != nil {
			grant.Refusals = append(grant.Refusals, fmt.Sprintf("cpu = %d was refused (%v), so the OS picks the core", wanted.CPU, err))
		} else {
			grant.CPU = wanted.CPU
		}
	}
	if wanted.Priority != 0 {
		if err := setPriority(wanted.Priority); err != nil {
			grant.Refusals = append(grant.Refusals, fmt.Sprintf("priority = %d was refused (%v), so it stays 0", wanted.Priority, err))
		} else {
			grant.Priority = wanted.Priority
		}
	}
	return grant
}

var threads struct {
	sync.Mutex
	count int
}

// spareProcs leaves room for the scenario's goroutine, the window and the runtime's own work.
const spareProcs = 3

var firstProcs = runtime.GOMAXPROCS(0)

// countThreads keeps GOMAXPROCS above the number of engine threads. Otherwise Go's scheduler, which knows nothing of
// priorities, would decide who runs.
func countThreads(change int) {
	threads.Lock()
	defer threads.Unlock()
	threads.count += change
	// Many idle procs slow the collector down, so a burst of threads must not leave them behind.
	const mostIdle = 32
	if procs, wanted := runtime.GOMAXPROCS(0), threads.count+spareProcs; procs < wanted || procs > max(wanted, firstProcs)+mostIdle {
		runtime.GOMAXPROCS(max(wanted, firstProcs))
	}
}
