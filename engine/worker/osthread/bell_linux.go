package osthread

import (
	"sync/atomic"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Bell wakes one sleeper, and keeps one ring if nobody sleeps yet. It is a futex, which wakes the sleeper's thread
// directly; a channel would wake a third thread first, to hand the goroutine to its own.
type Bell struct{ state atomic.Uint32 }

const (
	silent, rung, awaited = 0, 1, 2
	futexWait, futexWake  = 128, 129 // FUTEX_WAIT_PRIVATE and FUTEX_WAKE_PRIVATE
)

// NewBell returns a silent bell.
func NewBell() Bell { return Bell{} }

// Ring never blocks. It enters the kernel only if somebody sleeps.
func (b *Bell) Ring() {
	if b.state.Swap(rung) == awaited {
		_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.state)), futexWake, 1)
	}
}

// Await sleeps until the bell has rung. All rings that come before it returns count as one.
func (b *Bell) Await() {
	for b.state.Swap(awaited) != rung {
		b.sleep()
	}
	b.state.Store(silent)
}

// sleep returns at once if the state has changed since it was set to awaited.
//
// It tells Go that the call will block. Go's monitor thread would otherwise find that out by itself, and then check
// every few microseconds for a while, each time on a core that a worker needs. That cost large scenes a tenth.
//
//go:nosplit
//go:norace
func (b *Bell) sleep() {
	entersyscallblock()
	_, _, _ = syscall.RawSyscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.state)), futexWait, awaited, 0, 0, 0)
	exitsyscall()
}

// Go keeps these two open to other packages: see go.dev/issue/67401.

//go:linkname entersyscallblock runtime.entersyscallblock
func entersyscallblock()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()
