package worker

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"rubble/engine/worker/osthread"
)

// onEveryThread runs a pass in which each thread of the team calls look once.
func onEveryThread(t *testing.T, options Options, look func()) *Worker {
	t.Helper()
	var lock sync.Mutex
	w, _ := started(t, options, func(team *Team) {
		var arrived atomic.Int32
		team.Run(options.Threads, func(int) {
			lock.Lock()
			look()
			lock.Unlock()
			arrived.Add(1)
			waitUntil(t, "every thread has a block", func() bool { return int(arrived.Load()) == options.Threads })
		})
	})
	w.RunPass()
	return w
}

func niceOfThread() (int, error) {
	raw, err := unix.Getpriority(unix.PRIO_PROCESS, unix.Gettid())
	return 20 - raw, err
}

func TestPriorityReachesEveryThreadAndCanComeBack(t *testing.T) {
	const nicePerLevel = 5
	base, _ := niceOfThread()
	for _, priority := range []int{-2, 0, -1, 2} {
		var nices []int
		w := onEveryThread(t, Options{Placement: osthread.Placement{Priority: priority, CPU: -1}, Threads: 2}, func() {
			nice, _ := niceOfThread()
			nices = append(nices, nice)
		})
		granted := w.Granted
		if refused := len(granted.Refusals) > 0; refused != (granted.Priority != priority) || refused && priority < 0 && base < 19 {
			t.Errorf("priority %d: %+v", priority, granted)
		}
		if want := max(-20, min(19, base-nicePerLevel*granted.Priority)); nices[0] != want || nices[1] != want {
			t.Errorf("priority %d gave nice %v, want %d", priority, nices, want)
		}
	}
}

// An ordinary user can lower a priority but never raise it again, and root hides that.
func TestPriorityOfAnOrdinaryUser(t *testing.T) {
	if unix.Getuid() != 0 {
		t.Skip("the other tests already run as one")
	}
	const nobody, test = 65534, "TestPriorityReachesEveryThreadAndCanComeBack"
	again := exec.Command("/proc/self/exe", "-test.v", "-test.run=^"+test+"$") // its folder is closed to others
	again.SysProcAttr = &unix.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if out, err := again.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS: "+test)) {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAffinityPinsHelpersToTheNextCores(t *testing.T) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil || !allowed.IsSet(0) || !allowed.IsSet(1) {
		t.Skip("needs cores 0 and 1")
	}
	onCore := map[int]int{}
	w := onEveryThread(t, Options{Placement: osthread.Placement{CPU: 0}, Threads: 2}, func() {
		var own unix.CPUSet
		_ = unix.SchedGetaffinity(0, &own)
		for core := range 2 {
			if own.IsSet(core) {
				onCore[core] += own.Count()
			}
		}
	})
	if onCore[0] != 1 || onCore[1] != 1 || w.Granted.CPU != 0 {
		t.Errorf("threads by core: %v, granted %+v", onCore, w.Granted)
	}
}

func TestMissingCoreIsANotice(t *testing.T) {
	for _, core := range []int{1023, 1 << 30} {
		w, _ := started(t, Options{Placement: osthread.Placement{CPU: core}, Threads: 2}, func(*Team) {})
		if granted := w.Granted; granted.CPU != -1 || len(granted.Refusals) != 1 || !strings.Contains(granted.Refusals[0], "no such core") {
			t.Errorf("core %d: %+v", core, granted)
		}
	}
}

// activity returns whether a thread sleeps, and how often it has been scheduled.
func activity(t *testing.T, thread int) (asleep bool, switches string) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/self/task/%d/status", thread))
	if err != nil {
		t.Fatal(err)
	}
	_, switches, _ = strings.Cut(string(status), "voluntary_ctxt_switches")
	return strings.Contains(string(status), "S (sleeping)"), switches
}

func TestIdleThreadsUseNoCPU(t *testing.T) {
	var threads []int
	onEveryThread(t, Options{Placement: anywhere, Threads: 3, Spin: 50 * time.Microsecond}, func() { threads = append(threads, unix.Gettid()) })
	for _, thread := range threads {
		// A thread that polled, or woke on a timer, would never get through so many looks untouched.
		last, unchanged := "", 0
		waitUntil(t, "the thread stays asleep", func() bool {
			asleep, switches := activity(t, thread)
			unchanged++
			if !asleep || switches != last {
				last, unchanged = switches, 0
			}
			return unchanged == 2000
		})
	}
}

func TestStoppedWorkersLeaveNoThreads(t *testing.T) {
	var threads []int
	w := onEveryThread(t, Options{Placement: osthread.Placement{Priority: -1, CPU: -1}, Threads: 4}, func() { threads = append(threads, unix.Gettid()) })
	w.Stop()
	w.Join()
	for _, thread := range threads {
		waitUntil(t, "the thread is gone", func() bool {
			_, err := os.Stat(fmt.Sprint("/proc/self/task/", thread))
			return os.IsNotExist(err)
		})
	}
}
