//go:build !linux

package osthread

// Core returns the number of the core that the calling thread is on, if the OS tells that.
func Core() (core int, known bool) { return 0, false }
