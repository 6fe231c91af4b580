package worker

import (
	"errors"
	"math/bits"
	"runtime"

	"golang.org/x/sys/windows"
)

var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	setThreadPriority     = kernel32.NewProc("SetThreadPriority")
	setThreadAffinityMask = kernel32.NewProc("SetThreadAffinityMask")
	switchToThread        = kernel32.NewProc("SwitchToThread")

	// Packages are initialised on the main thread.
	mainThread = windows.GetCurrentThreadId()
)

func isMainThread() bool { return windows.GetCurrentThreadId() == mainThread }

func yield() { _, _, _ = switchToThread.Call() }

func coreCount() int { return runtime.NumCPU() }

func pin(core int) error {
	if core >= bits.UintSize {
		return errors.New("this process has no such core")
	}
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
