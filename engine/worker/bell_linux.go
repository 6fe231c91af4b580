package worker

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// bell wakes a sleeper, and keeps one ring if nobody sleeps yet. It is a futex, which goes from thread to thread;
// a channel would wake a third thread first, to hand the goroutine to its own.
type bell struct{ rung atomic.Uint32 }

const (
	futexWait = 128 // FUTEX_WAIT_PRIVATE
	futexWake = 129 // FUTEX_WAKE_PRIVATE
)

func newBell() bell { return bell{} }

func (b *bell) ring() {
	b.rung.Store(1)
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.rung)), futexWake, 1)
}

func (b *bell) await() {
	for b.rung.Swap(0) == 0 {
		// The kernel sleeps only if the word is still 0.
		_, _, _ = unix.Syscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.rung)), futexWait, 0, 0, 0, 0)
	}
}
