package output

import "syscall"

// detached keeps the terminal's Ctrl-C from a child, which has a file to finish.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
