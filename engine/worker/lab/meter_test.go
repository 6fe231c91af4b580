package lab

import (
	"slices"
	"testing"
	"time"
)

type stagedThread struct {
	cpu   time.Duration
	marks []Mark
}

func (s *stagedThread) CPUTime() time.Duration                  { return s.cpu }
func (s *stagedThread) MarksSince([]Mark, time.Duration) []Mark { return s.marks }

func TestMeterFindsTheWorkThatGotNoCPU(t *testing.T) {
	const s = time.Second
	thread := &stagedThread{marks: []Mark{{At: 0, Activity: Running}, {At: 14 * s, Activity: Waiting}, {At: 20 * s, Activity: Spinning}}}
	var meter Meter
	var lane Lane
	for i, cpu := range []time.Duration{1 * s, 5 * s, 10 * s} {
		thread.cpu = cpu
		meter.Fill(&lane, thread, 0, time.Duration(i+1)*10*s)
	}
	if want := []Shortfall{{0, 10 * s, 0.9}, {20 * s, 30 * s, 0.5}}; !slices.Equal(lane.OffCPU, want) {
		t.Errorf("got %v, want %v", lane.OffCPU, want)
	}
	thread.cpu = 0
	new(Meter).Fill(&lane, thread, 0, 10*s)
	if len(lane.OffCPU) > 0 {
		t.Errorf("a thread whose CPU time is not known got %v", lane.OffCPU)
	}
}
