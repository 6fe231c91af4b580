//go:build unix

package bench

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
)

// nobody is the user and group that Linux keeps for those who own nothing.
const nobody = 65534

// asOrdinaryUser gives a command and its folder to the user "nobody" if this is root, since MPI refuses to run as root.
func asOrdinaryUser(command *exec.Cmd) error {
	if os.Geteuid() != 0 {
		return nil
	}
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return cmp.Or(
		os.Chown(filepath.Join(command.Dir, dataFile), nobody, nobody),
		os.Chown(filepath.Join(command.Dir, inputFile), nobody, nobody),
		os.Chown(command.Dir, nobody, nobody),
	)
}

// peakMemory returns the most bytes that the process has had in memory.
func peakMemory() int64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss * 1024
}
