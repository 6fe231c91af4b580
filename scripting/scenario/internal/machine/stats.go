package machine

import (
	"math"
	"slices"

	"rubble/engine/sim"
	"rubble/scripting/api"
	"rubble/scripting/recording"
)

// A script may call stats() for every hit, so in a recorded run only the first calls of a frame see the exact
// time. Later ones see it move in coarse steps.
const (
	ExactAsks   = 16
	coarseClock = 1000 // microseconds
)

// machineStats is the part of stats() that depends on the machine, as the script was last told. Times are whole microseconds.
type machineStats struct {
	clock   int64
	threads [2][]string
	figures []int64
	frame   uint64 // in which the figures were taken
}

// figure is a number in api.Stats. Exactly one of its fields is set.
type figure struct {
	ms    *float64
	count *uint64
	small *int
}

func (f figure) get() int64 {
	switch {
	case f.ms != nil:
		return int64(math.Round(*f.ms * 1000))
	case f.count != nil:
		return int64(*f.count)
	}
	return int64(*f.small)
}

func (f figure) set(value int64) {
	switch {
	case f.ms != nil:
		*f.ms = float64(value) / 1000
	case f.count != nil:
		*f.count = uint64(value)
	default:
		*f.small = int(value)
	}
}

func workersOf(s *api.Stats) [2]*sim.WorkerStats {
	return [2]*sim.WorkerStats{&s.Threads.Collisions, &s.Threads.Movement}
}

// figuresOf lists the figures in the order of a recording, which must not change.
// The first ones, as many as steady, change only with a step; the others also change between steps.
func figuresOf(s *api.Stats) (figures []figure, steady int) {
	figures = []figure{
		{ms: &s.StepMs}, {ms: &s.FrameMs}, {small: &s.Cores},
		{count: &s.Races.TornReads}, {count: &s.Races.LostUpdates}, {count: &s.Races.LockWaits}, {count: &s.Races.Deadlocks},
	}
	for _, w := range workersOf(s) {
		figures = append(figures, []figure{
			{count: &w.Signals}, {count: &w.Passes}, {count: &w.LostSignals}, {count: &w.PairTests},
			{small: &w.Priority}, {small: &w.CPU}, {ms: &w.PassMs}, {ms: &w.WaitMs},
		}...)
	}
	steady = len(figures)
	for _, w := range workersOf(s) {
		figures = append(figures, figure{ms: &w.CPUMs})
		for i := range w.Threads {
			figures = append(figures, figure{ms: &w.Threads[i].BusyMs}, figure{ms: &w.Threads[i].CPUMs})
		}
	}
	return figures, steady
}

// changeTo returns what must be recorded for the script to see these stats, at that question of that frame.
func (m *machineStats) changeTo(stats *api.Stats, frame uint64, ask int) (change recording.Stats) {
	if passed := int64(stats.RealTime*1e6) - m.clock; ask <= ExactAsks || passed < 0 || passed >= coarseClock {
		change.Clock = passed
	}
	var threads [2][]string
	for i, w := range workersOf(stats) {
		for _, thread := range w.Threads {
			threads[i] = append(threads[i], thread.Name)
		}
		if !slices.Equal(threads[i], m.threads[i]) {
			change.Threads = &threads
		}
	}
	figures, steady := figuresOf(stats)
	steps := make([]int64, len(figures))
	for i, f := range figures {
		steps[i] = f.get() - m.figure(i)
	}
	if m.frame != frame || change.Threads != nil || slices.ContainsFunc(steps[:steady], func(step int64) bool { return step != 0 }) {
		change.Figures, m.frame = steps, frame
	}
	return change
}

func (m *machineStats) figure(i int) int64 {
	if i >= len(m.figures) {
		return 0
	}
	return m.figures[i]
}

func (m *machineStats) add(change *recording.Stats) {
	m.clock += change.Clock
	if change.Threads != nil {
		m.threads = *change.Threads
	}
	if change.Figures != nil {
		figures := slices.Clone(change.Figures)
		for i := range figures {
			figures[i] += m.figure(i)
		}
		m.figures = figures
	}
}

func (m *machineStats) fill(stats *api.Stats) {
	stats.RealTime = float64(m.clock) / 1e6
	for i, w := range workersOf(stats) {
		w.Threads = make([]sim.ThreadTimes, len(m.threads[i]))
		for j, name := range m.threads[i] {
			w.Threads[j].Name = name
		}
	}
	figures, _ := figuresOf(stats)
	for i, f := range figures {
		f.set(m.figure(i))
	}
}
