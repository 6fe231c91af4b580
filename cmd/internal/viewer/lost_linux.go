//go:build cgo

package viewer

/*
#cgo LDFLAGS: -lX11
extern void *XSetIOErrorHandler(int (*)(void *));
extern int onDisplayLost(void *);
*/
import "C"

import (
	"runtime"
	"unsafe"
)

var displayLost = make(chan struct{})

// UntilDisplayIsLost calls show, which may open a Window, and waits until that returns or the X server has gone.
// In the second case show never returns, and no window can be opened again. X11 needs no main thread, only one and the same.
func UntilDisplayIsLost(show func()) (lost bool) {
	C.XSetIOErrorHandler((*[0]byte)(C.onDisplayLost))
	shown := make(chan struct{})
	go func() {
		runtime.LockOSThread()
		show()
		close(shown)
	}()
	select {
	case <-shown:
		return false
	case <-displayLost:
		return true
	}
}

// onDisplayLost must not return, or Xlib would end the process.
//
//export onDisplayLost
func onDisplayLost(unsafe.Pointer) C.int {
	for {
		displayLost <- struct{}{}
	}
}
