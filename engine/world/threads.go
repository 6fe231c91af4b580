package world

import "runtime"

// Mode says how the main loop and the workers share a frame.
type Mode string

// The modes.
const (
	Lockstep Mode = "lockstep"
	Async    Mode = "async"
	Inline   Mode = "inline"
)

// Sync says how the threads of async mode synchronise their access to the bodies.
type Sync string

// The kinds of synchronisation.
const (
	NoSync   Sync = "none"
	Mutex    Sync = "mutex"
	PerBody  Sync = "per_body"
	Snapshot Sync = "snapshot"
)

// Fault is a defect that can be switched on in the workers, to teach from. The zero value is none.
type Fault string

// The faults.
const (
	TornWrite        Fault = "torn_write"
	LockOrder        Fault = "lock_order"
	SignalFirst      Fault = "signal_first"
	CheckBeforeReset Fault = "check_before_reset"
	SpinWait         Fault = "spin_wait"
	StaticSplit      Fault = "static_split"
	FalseSharing     Fault = "false_sharing"

	// These do the same needless work as LockOrder and FalseSharing, with just the defect mended.
	SameLockOrder  Fault = "same_lock_order"
	PaddedCounters Fault = "padded_counters"
)

// The ranges of the thread settings.
const (
	LowestPriority  = -2
	HighestPriority = 2
	MostWorkers     = 256
)

// Worker is the setting of the collision worker or the movement worker.
type Worker struct {
	Skip     int // frames left out between two signals
	Priority int
	CPU      int // a core, or below 0 to leave it to the OS
}

// Threads says who does the work, and when.
type Threads struct {
	Mode       Mode
	Workers    int // threads that share one pass; 0 is the mode's default
	Sync       Sync
	Fault      Fault
	Audit      bool // count the hits that an exact pass would have found, and the workers did not
	Collisions Worker
	Movement   Worker
}

// GOMAXPROCS follows a container's CPU quota until the first worker raises it, so it is read at the start.
var cores = min(runtime.NumCPU(), runtime.GOMAXPROCS(0))

// Cores returns how many cores the process can keep busy.
func Cores() int { return cores }

// DefaultThreads returns lockstep on every core, unthrottled.
func DefaultThreads() Threads {
	return Threads{Mode: Lockstep, Sync: NoSync, Collisions: Worker{CPU: -1}, Movement: Worker{CPU: -1}}
}

// TeamSize returns how many threads share one pass: Workers, or else Cores in lockstep and 1 otherwise.
func (t Threads) TeamSize() int {
	switch {
	case t.Workers > 0:
		return t.Workers
	case t.Mode == Lockstep:
		return min(cores, MostWorkers)
	}
	return 1
}
