//go:build unix

package output

import "syscall"

// detached keeps the terminal's Ctrl-C from a child, which has a file to finish.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
