//go:build unix

package bench

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// nobody is the user and group that Linux keeps for those who own nothing.
const nobody = 65534

// asOrdinaryUser hands a command and its folder to nobody if we are root, as whom MPI refuses to run.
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
