package lab

import (
	"slices"
	"sort"
	"sync"
	"time"

	"rubble/engine/worker/osthread"
)

// Shortfall is a stretch in which a thread got less CPU time than its marks claim. The OS does not tell when in it.
type Shortfall struct {
	From, To time.Duration
	Share    float64 // of its time Running or Spinning, for which it was ready but off the CPU
}

// Meter sets a thread's CPU time against its marks. It is safe for concurrent use, and the zero value is ready.
type Meter struct {
	mu         sync.Mutex
	at, cpu    time.Duration // of the last sample
	shortfalls []Shortfall
}

const (
	sampleEvery    = max(10*time.Millisecond, 16*osthread.CPUTimeGrain)
	mostShortfalls = 512
	leastShare     = 0.05 // less may be the error of reading two clocks
)

// Measured is a thread as a Meter sees it.
type Measured interface {
	// CPUTime returns all that the thread has used, or 0 if that is not known.
	CPUTime() time.Duration
	// MarksSince overwrites marks with those after a time, and the one before them.
	MarksSince(marks []Mark, since time.Duration) []Mark
}

// Fill takes a sample if one is due, and overwrites the lane's Marks and OffCPU with those since a time.
func (m *Meter) Fill(lane *Lane, thread Measured, since, now time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if now-m.at >= sampleEvery {
		cpu := thread.CPUTime()
		lane.Marks = thread.MarksSince(lane.Marks, m.at)
		m.sample(now, cpu, lane.Marks)
	}
	lane.Marks = thread.MarksSince(lane.Marks, since)
	first := sort.Search(len(m.shortfalls), func(i int) bool { return m.shortfalls[i].To > since })
	lane.OffCPU = append(lane.OffCPU[:0], m.shortfalls[first:]...)
}

func (m *Meter) sample(now, cpu time.Duration, marks []Mark) {
	var claimed time.Duration
	end := now
	for _, mark := range slices.Backward(marks) {
		if mark.Activity == Running || mark.Activity == Spinning {
			claimed += max(end-max(mark.At, m.at), 0)
		}
		end = min(mark.At, now)
	}
	missed := claimed - (cpu - m.cpu)
	if share := float64(missed) / float64(claimed); cpu > 0 && cpu >= m.cpu && missed > Brief && share >= leastShare {
		m.shortfalls = append(m.shortfalls[max(len(m.shortfalls)-mostShortfalls, 0):], Shortfall{m.at, now, share})
	}
	m.at, m.cpu = now, cpu
}
