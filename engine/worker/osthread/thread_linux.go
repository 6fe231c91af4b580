package osthread

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// nicePerLevel makes priority -2 nice 10, which gets a ninth of a core that it shares with nice 0.
const nicePerLevel = 5

var errNoLower = errors.New("this process runs at the lowest priority already")

func isMainThread() bool { return unix.Gettid() == os.Getpid() }

// ID returns the OS's number for the calling thread.
func ID() int64 { return int64(unix.Gettid()) }

// CPUTime returns the CPU time that a thread has used, or 0 if it is gone.
func CPUTime(thread int64) time.Duration {
	// The kernel numbers a thread's own clock so.
	const perThreadScheduler = 6
	var used unix.Timespec
	_ = unix.ClockGettime(^int32(thread)<<3|perThreadScheduler, &used)
	return time.Duration(used.Nano())
}

// Yield offers the core to another thread.
func Yield() { _, _, _ = unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0) }

func coresOfProcess() (cores []int) {
	var allowed unix.CPUSet
	_ = unix.SchedGetaffinity(os.Getpid(), &allowed) // then none can be pinned to
	for core := 0; len(cores) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
}

func pin(core int) error {
	var only unix.CPUSet
	only.Set(core)
	return unix.SchedSetaffinity(0, &only)
}

func setPriority(priority int) error {
	before, err := niceOfThread()
	if err != nil {
		return err
	}
	if priority < 0 && before == 19 {
		return errNoLower
	}
	return unix.Setpriority(unix.PRIO_PROCESS, unix.Gettid(), before-nicePerLevel*priority)
}

func niceOfThread() (int, error) {
	// The system call gives 20 - nice, to stay positive.
	raw, err := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
	return 20 - raw, err
}
