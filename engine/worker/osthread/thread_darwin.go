package osthread

import (
	"errors"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
)

// These come through purego, so that a build without cgo has them too.
var (
	pthreadMain = findInSystem("pthread_main_np")
	pthreadSelf = findInSystem("pthread_self")
	machThread  = findInSystem("pthread_mach_thread_np")
	setQoSClass = findInSystem("pthread_set_qos_class_self_np")
	threadInfo  = findInSystem("thread_info")
	schedYield  = findInSystem("sched_yield")
)

// systemFunction is one of the C library's, or 0 if it is missing.
type systemFunction uintptr

func findInSystem(name string) systemFunction {
	address, _ := purego.Dlsym(purego.RTLD_DEFAULT, name)
	return systemFunction(address)
}

// call gives 0 for a missing function.
//
//go:uintptrescapes
func (f systemFunction) call(args ...uintptr) (result uintptr) {
	if f != 0 {
		result, _, _ = purego.SyscallN(uintptr(f), args...)
	}
	return result
}

func isMainThread() bool { return int32(pthreadMain.call()) == 1 }

// ID returns the OS's number for the calling thread.
func ID() int64 { return int64(uint32(machThread.call(pthreadSelf.call()))) }

// CPUTime returns the CPU time that a thread has used, or 0 if it is gone.
func CPUTime(thread int64) time.Duration {
	const threadBasicInfo = 3
	var info struct {
		user, system struct{ seconds, microseconds int32 }
		_            [6]int32
	}
	words := uint32(unsafe.Sizeof(info) / 4)
	threadInfo.call(uintptr(thread), threadBasicInfo, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&words)))
	return time.Duration(info.user.seconds+info.system.seconds)*time.Second +
		time.Duration(info.user.microseconds+info.system.microseconds)*time.Microsecond
}

// Yield offers the core to another thread.
func Yield() { schedYield.call() }

func coresOfProcess() (cores []int) {
	for core := range runtime.NumCPU() {
		cores = append(cores, core)
	}
	return cores
}

func pin(int) error { return errors.New("macOS does not tie a thread to a core") }

// qosClasses stand for the priorities from -2 to 2: background, utility, default, user-initiated and user-interactive.
var qosClasses = [...]uintptr{0x09, 0x11, 0x15, 0x19, 0x21}

func setPriority(priority int) error {
	if setQoSClass == 0 {
		return errors.ErrUnsupported
	}
	if errno := int32(setQoSClass.call(qosClasses[priority+2], 0)); errno != 0 {
		return syscall.Errno(errno)
	}
	return nil
}
