package scenario

import (
	"math"
	"slices"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/recording"
)

// A script may call stats() for every hit, so in a recorded run only the first calls of a frame see every tick of the clock.
const (
	exactAsks   = 16
	coarseClock = 1000 // microseconds
)

// machineStats is the part of stats() that depends on the machine, as the script was last told. Times are whole microseconds.
type machineStats struct {
	clock   int64
	threads [2][]string
	figures []int64
	frame   uint64 // in which the figures were taken
}

// figure is a number in api.Stats. It has one of the three.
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

// figuresOf lists the figures in the order of a recording, which must not change. Those after the steady ones creep on between steps.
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

// tell returns the stats as the script is to see them: the same in a recorded run and in its replay.
func (t *tape) tell(stats api.Stats) api.Stats {
	if !t.isRecording() && !t.isReplay() {
		return stats
	}
	if t.beginAsk(); t.isRecording() {
		if change := t.changeTo(&stats); change.Clock != 0 || change.Threads != nil || change.Figures != nil {
			t.stats.add(&change)
			t.write(recording.Event{Stats: &change})
		}
	}
	t.stats.fill(&stats)
	return stats
}

func (t *tape) changeTo(stats *api.Stats) (change recording.Stats) {
	m := &t.stats
	if passed := int64(stats.RealTime*1e6) - m.clock; t.asks <= exactAsks || passed < 0 || passed >= coarseClock {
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
	if m.frame != t.frame || change.Threads != nil || slices.ContainsFunc(steps[:steady], func(step int64) bool { return step != 0 }) {
		change.Figures, m.frame = steps, t.frame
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
	if m.clock += change.Clock; change.Threads != nil {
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

// readBack gives a replay's script the default number of workers of the machine that recorded it. It changes settings.
func (t *tape) readBack(settings api.Settings) api.Settings {
	if t.isReplay() && !settings.Get("threads.workers").IsSet() && settings.Get("threads.mode").Text == string(world.Lockstep) {
		settings.Put("threads.workers", api.NumberValue(float64(t.replay.recording.Header.Machine.Workers)))
	}
	return settings
}
