package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"time"
)

// ErrNoLAMMPS says that the peer is not installed.
var ErrNoLAMMPS = errors.New("LAMMPS needs lmp and mpirun on the PATH; on Debian they come with the package lammps")

// Open MPI is to keep to this machine: ranks talk through shared memory, and the launcher through loopback.
var mpiSettings = []string{
	"OMPI_MCA_pml=ob1",
	"OMPI_MCA_btl=self,vader",
	"OMPI_MCA_btl_vader_single_copy_mechanism=none", // containers forbid the other ways
	"OMPI_MCA_oob_tcp_if_include=127.0.0.0/8",
	"OMPI_MCA_rmaps_base_oversubscribe=1", // two hardware threads may count as one slot
	"OMP_NUM_THREADS=1",
}

// FindLAMMPS returns ErrNoLAMMPS unless the peer is installed.
func FindLAMMPS() error {
	for _, program := range []string{"lmp", "mpirun"} {
		if _, err := exec.LookPath(program); err != nil {
			return ErrNoLAMMPS
		}
	}
	return nil
}

// besidePeer measures Rubble. With peer it then measures LAMMPS, and Rubble again, so that both meet the same noise:
// Rubble's time is the mean of its two runs. timeOf says where a result keeps its time.
func besidePeer[R any](
	ctx context.Context, workers int, peer bool,
	rubble, lammps func(context.Context, int) (R, error), timeOf func(*R) *float64,
) (ours R, theirs *R, timesAsFast float64, err error) {
	if ours, err = rubble(ctx, workers); err != nil || !peer {
		return ours, nil, 0, err
	}
	other, err := lammps(ctx, workers)
	if err != nil {
		return ours, nil, 0, err
	}
	again, err := rubble(ctx, workers)
	mean := (*timeOf(&ours) + *timeOf(&again)) / 2
	*timeOf(&ours) = mean
	return ours, &other, *timeOf(&other) / mean, err
}

// LAMMPS steps the scene on so many MPI ranks. Its start-up and its reading of the bodies are not timed.
func (s *Scene) LAMMPS(ctx context.Context, ranks int) (Result, error) {
	log, err := runLAMMPS(ctx, ranks, s.lammpsData(), s.lammpsInput())
	if err != nil {
		return Result{}, err
	}
	return s.readLog(log)
}

// runLAMMPS runs an input that reads a data file, and returns the log.
func runLAMMPS(ctx context.Context, ranks int, data, input []byte) ([]byte, error) {
	if err := FindLAMMPS(); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "rubble-lammps-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // the figures stand either way
	for name, content := range map[string][]byte{dataFile: data, inputFile: input} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			return nil, err
		}
	}
	mpi := exec.CommandContext(ctx, "mpirun", "-np", strconv.Itoa(ranks), "lmp", "-in", inputFile, "-log", "none", "-nocite")
	mpi.Dir = folder
	mpi.Env = append([]string{"PATH=" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH"), "HOME=" + folder, "TMPDIR=" + folder}, mpiSettings...)
	// After this signal, unlike a kill, mpirun also ends its ranks.
	mpi.Cancel, mpi.WaitDelay = func() error { return mpi.Process.Signal(syscall.SIGTERM) }, 5*time.Second
	if err := asOrdinaryUser(mpi); err != nil {
		return nil, err
	}
	log, err := mpi.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("LAMMPS failed: %w\n%s", err, tail(log))
	}
	return log, nil
}

var (
	loopTime   = regexp.MustCompile(`(?m)^Loop time of (\S+) on \d+ procs for (\d+) steps with (\d+) atoms`)
	energyLine = regexp.MustCompile(`(?m)^kinetic energy (\S+)`)
)

func (s *Scene) readLog(log []byte) (Result, error) {
	loops, energies := loopTime.FindAllSubmatch(log, -1), energyLine.FindAllSubmatch(log, -1)
	if len(loops) != 2 || len(energies) != 2 ||
		string(loops[1][2]) != strconv.Itoa(timedSteps*subSteps) || string(loops[1][3]) != strconv.Itoa(s.bodies.Len()) {
		return Result{}, fmt.Errorf("LAMMPS did not take every body through every step:\n%s", tail(log))
	}
	var seconds, before, after float64
	if _, err := fmt.Sscan(fmt.Sprintf("%s %s %s", loops[1][1], energies[0][1], energies[1][1]), &seconds, &before, &after); err != nil {
		return Result{}, fmt.Errorf("cannot read LAMMPS's figures: %w", err)
	}
	return s.result(time.Duration(seconds*float64(time.Second)), before, after), nil
}

func tail(log []byte) []byte { return bytes.TrimSpace(log[max(0, len(log)-2000):]) }
