//go:build !unix

package bench

import "os/exec"

// asOrdinaryUser has nothing to do where there is no root.
func asOrdinaryUser(*exec.Cmd) error { return nil }

func peakMemory() int64 { return 0 }
