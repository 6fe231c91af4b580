package osthread

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Core returns the number of the core that the calling thread is on, if the OS tells that.
func Core() (core int, known bool) {
	var number uint32
	_, _, failure := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&number)), 0, 0)
	return int(number), failure == 0
}
