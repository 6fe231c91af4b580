package output

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/scenario"
)

// Series is the file of --csv: a row of stats and plots for each frame. A plot may first appear in the last frame,
// so the rows wait on disk until the header is known.
type Series struct {
	file  *File
	rows  *Draft
	plots []string // in order of their first frame, then of name
}

// BeginSeries starts a series. Follow it with End or Discard.
func BeginSeries(file *File) (*Series, error) {
	rows, err := file.scratch()
	return &Series{file: file, rows: rows}, err
}

// Take adds the frame that has just ended.
func (t *Series) Take(s *scenario.Scenario) error {
	stats, plots := s.Stats(), s.Plots()
	row := t.rows.AvailableBuffer()
	eachStat(&stats, func(_, _ string, value float64) { row = append(appendNumber(row, value), ',') })
	for _, name := range t.plots {
		if value, plotted := plots[name]; plotted {
			row = appendNumber(row, value)
			delete(plots, name)
		}
		row = append(row, ',')
	}
	for _, name := range slices.Sorted(maps.Keys(plots)) {
		t.plots, row = append(t.plots, name), append(appendNumber(row, plots[name]), ',')
	}
	row[len(row)-1] = '\n'
	_, err := t.rows.Write(row)
	return t.file.explain(err)
}

// End writes the file.
func (t *Series) End(*scenario.Scenario) error {
	defer t.Discard()
	return t.file.Write(func(w io.Writer) error {
		header := t.header()
		if err := cmp.Or(t.rows.Flush(), csv.NewWriter(w).WriteAll([][]string{header})); err != nil {
			return err
		}
		if _, err := t.rows.file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		return copyPadded(w, bufio.NewReader(t.rows.file), len(header))
	})
}

// Discard leaves the file as it was.
func (t *Series) Discard() { t.rows.Discard() }

func (t *Series) header() (names []string) {
	eachStat(&api.Stats{}, func(group, name string, _ float64) { names = append(names, group+name) })
	for _, plot := range t.plots {
		name := Cell(strings.ToValidUTF8(plot, "?"))
		for slices.Contains(names, name) {
			name = "plots." + name
		}
		names = append(names, name)
	}
	return names
}

// copyPadded gives the early rows an empty cell for each plot that came later.
func copyPadded(w io.Writer, rows *bufio.Reader, cells int) error {
	padding := []byte(strings.Repeat(",", cells-1) + "\n")
	for {
		row, err := rows.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			_, err = w.Write(append(row[:len(row)-1], padding[bytes.Count(row, []byte(",")):]...))
		}
		if err != nil {
			return err
		}
	}
}

// eachStat names the columns by their paths in stats().
func eachStat(s *api.Stats, column func(group, name string, value float64)) {
	vector := func(group string, v sim.Vec3) {
		column(group, "x", v.X)
		column(group, "y", v.Y)
		column(group, "z", v.Z)
	}
	worker := func(group string, w *sim.WorkerStats) {
		column(group, "signals", float64(w.Signals))
		column(group, "passes", float64(w.Passes))
		column(group, "pass_ms", w.PassMs)
		column(group, "wait_ms", w.WaitMs)
		column(group, "priority", float64(w.Priority))
		column(group, "cpu", float64(w.CPU))
		column(group, "lost_signals", float64(w.LostSignals))
		column(group, "pair_tests", float64(w.PairTests))
		column(group, "cpu_ms", w.CPUMs)
	}
	column("", "frame", float64(s.Frame))
	column("", "time", s.Time)
	column("", "bodies", float64(s.Bodies))
	column("", "collisions", float64(s.Collisions))
	column("", "wall_hits", float64(s.WallHits))
	column("", "kinetic_energy", s.KineticEnergy)
	vector("momentum.", s.Momentum)
	vector("center_of_mass.", s.CenterOfMass)
	column("", "virial", s.Virial)
	column("", "reloads", float64(s.Reloads))
	column("", "step_ms", s.StepMs)
	column("", "frame_ms", s.FrameMs)
	column("", "real_time", s.RealTime)
	worker("threads.collisions.", &s.Threads.Collisions)
	worker("threads.movement.", &s.Threads.Movement)
	column("races.", "torn_reads", float64(s.Races.TornReads))
	column("races.", "lost_updates", float64(s.Races.LostUpdates))
	column("races.", "lock_waits", float64(s.Races.LockWaits))
	column("races.", "deadlocks", float64(s.Races.Deadlocks))
	column("races.", "missed_hits", float64(s.Races.MissedHits))
}
