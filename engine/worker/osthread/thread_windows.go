package osthread

import (
	"math/bits"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32               = windows.NewLazySystemDLL("kernel32.dll")
	setThreadPriority      = kernel32.NewProc("SetThreadPriority")
	setThreadAffinityMask  = kernel32.NewProc("SetThreadAffinityMask")
	getProcessAffinityMask = kernel32.NewProc("GetProcessAffinityMask")
	getThreadTimes         = kernel32.NewProc("GetThreadTimes")
	switchToThread         = kernel32.NewProc("SwitchToThread")

	// Packages are initialised on the main thread.
	mainThread = windows.GetCurrentThreadId()
)

func isMainThread() bool { return windows.GetCurrentThreadId() == mainThread }

// ID returns the OS's number for the calling thread.
func ID() int64 { return int64(windows.GetCurrentThreadId()) }

// CPUTime returns the CPU time that a thread has used, or 0 if it is gone.
func CPUTime(thread int64) time.Duration {
	handle, err := windows.OpenThread(windows.THREAD_QUERY_LIMITED_INFORMATION, false, uint32(thread))
	if err != nil {
		return 0
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var created, exited, kernel, user int64 // in units of 100 ns
	_, _, _ = getThreadTimes.Call(uintptr(handle),
		uintptr(unsafe.Pointer(&created)), uintptr(unsafe.Pointer(&exited)), uintptr(unsafe.Pointer(&kernel)), uintptr(unsafe.Pointer(&user)))
	return time.Duration(kernel+user) * 100
}

// Yield offers the core to another thread.
func Yield() { _, _, _ = switchToThread.Call() }

func coresOfProcess() (cores []int) {
	var allowed, all uintptr
	_, _, _ = getProcessAffinityMask.Call(uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&allowed)), uintptr(unsafe.Pointer(&all)))
	for core := range bits.UintSize {
		if allowed>>core&1 == 1 {
			cores = append(cores, core)
		}
	}
	return cores
}

func pin(core int) error {
	if before, _, err := setThreadAffinityMask.Call(uintptr(windows.CurrentThread()), 1<<core); before == 0 {
		return err
	}
	return nil
}

// setPriority needs no table: THREAD_PRIORITY_LOWEST to THREAD_PRIORITY_HIGHEST are -2 to 2.
func setPriority(priority int) error {
	if ok, _, err := setThreadPriority.Call(uintptr(windows.CurrentThread()), uintptr(priority)); ok == 0 {
		return err
	}
	return nil
}
