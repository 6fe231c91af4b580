package output

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/worker/lab"
)

// reading is a timeline as it is at one moment.
type reading struct {
	now      time.Duration
	lanes    []frame.Lane
	deadlock frame.Deadlock
}

func (r reading) Now() time.Duration                                { return r.now }
func (r reading) Timeline([]frame.Lane, time.Duration) []frame.Lane { return r.lanes }
func (r reading) LatestDeadlock() frame.Deadlock                    { return r.deadlock }

func TestTraceWritesEachEventOnce(t *testing.T) {
	const us = time.Microsecond
	at := func(at int, activity frame.Activity) frame.Mark {
		return frame.Mark{At: time.Duration(at) * us, Activity: activity}
	}
	lane := func(name string, marks ...frame.Mark) frame.Lane { return frame.Lane{Name: name, Marks: marks} }
	signalled := lane("a", at(1, frame.Running), at(3, frame.Running), at(4, frame.Blocked))
	signalled.Signals = []frame.Mark{at(2, frame.SignalLost)}
	stuck := frame.Deadlock{At: 15 * us, Waits: []frame.Wait{{Thread: "a", For: "x", From: "b"}}}

	var text strings.Builder
	trace := NewTrace(&text, `"quoted"`)
	trace.Take(reading{now: 10 * us, lanes: []frame.Lane{signalled, lane("b", at(5, frame.Held))}})
	trace.Take(reading{20 * us, []frame.Lane{lane("a", at(4, frame.Blocked), at(16, frame.Waiting))}, stuck})        // b is gone
	trace.End(reading{30 * us, []frame.Lane{lane("a", at(25, frame.Running)), lane("b", at(5, frame.Held))}, stuck}) // a has overflowed

	var file struct {
		TraceEvents []struct {
			Ph, Name string
			Tid      int
			TS, Dur  float64
			Args     struct{ Name, Report string }
		}
	}
	if err := json.Unmarshal([]byte(text.String()), &file); err != nil {
		t.Fatal(err, text.String())
	}
	var got []string
	for _, e := range file.TraceEvents {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %d %s %g+%g %s", e.Ph, e.Tid, e.Name, e.TS, e.Dur, e.Args.Name+e.Args.Report)))
	}
	want := []string{
		`M 0 process_name 0+0 "quoted"`, "M 1 thread_name 0+0 a", "X 1 running 1+3", "i 1 signal lost 2+0", "M 2 thread_name 0+0 b",
		"X 1 blocked 4+12", "X 2 held 5+5", "i 1 deadlock 15+0 a waits for x from b", "X 1 waiting 16+4", "X 1 running 25+5", "X 2 held 10+20",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTraceTellsReasonsAndTimeOffTheCPU(t *testing.T) {
	const us = time.Microsecond
	var text strings.Builder
	NewTrace(&text, "").End(reading{now: 10 * us, lanes: []frame.Lane{{
		Name:   "a",
		Marks:  []frame.Mark{{At: us, For: `waits on "x"`}, {At: 2 * us, For: "sleeps"}, {At: 3 * us, Activity: frame.Running}, {At: 9 * us, Activity: frame.Ended}},
		OffCPU: []lab.Shortfall{{From: 3 * us, To: 5 * us, Share: 0.9}, {From: 5 * us, To: 6 * us, Share: 0.5}},
	}}})
	var file struct {
		TraceEvents []struct {
			Name string
			TS   float64
			Args struct {
				For     string
				Percent float64
			}
		}
	}
	if err := json.Unmarshal([]byte(text.String()), &file); err != nil {
		t.Fatal(err, text.String())
	}
	const want = `[{waiting 1 {waits on "x" 0}} {waiting 2 {sleeps 0}} {running 3 { 0}} ` +
		`{a off the CPU 3 { 90}} {a off the CPU 5 { 50}} {a off the CPU 6 { 0}}]`
	if got := fmt.Sprint(file.TraceEvents[2:]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// BenchmarkRecording sets the cost of a step's marks, on all threads together, against the step.
// Recording cannot be switched off, so the marks are counted and one is timed.
func BenchmarkRecording(b *testing.B) {
	for _, side := range []int{10, 22} {
		b.Run(fmt.Sprint(side*side*side, "_bodies"), func(b *testing.B) {
			s := lattice(b, side)
			trace := NewTrace(io.Discard, "")
			var stepping, streaming time.Duration
			var lanes []frame.Lane
			marks := 0
			for b.Loop() {
				began := s.Now()
				if err := s.Step(); err != nil {
					b.Fatal(err)
				}
				stepped := s.Now()
				trace.Take(s)
				stepping, streaming = stepping+stepped-began, streaming+s.Now()-stepped
				lanes = s.Timeline(lanes, began)
				for _, lane := range lanes {
					marks += max(len(lane.Marks)-1, 0) + len(lane.Signals)
				}
			}
			const timed = 100_000
			began := s.Now()
			for i := range timed {
				s.MarkIdle(i%2 == 0)
			}
			recording := float64(s.Now()-began) / timed * float64(marks)
			b.ReportMetric(float64(marks)/float64(b.N), "marks/step")
			b.ReportMetric(100*recording/float64(stepping), "%recording")
			b.ReportMetric(100*float64(streaming)/float64(stepping), "%streaming")
		})
	}
}

func lattice(b *testing.B, side int) *sim.Sim {
	b.Helper()
	s, err := sim.New(sim.DefaultSettings())
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(s.Close)
	for i := range side * side * side {
		pos := sim.Vec3{X: float64(i % side), Y: float64(i / side % side), Z: float64(i / side / side)}
		vel := sim.Vec3{X: float64(i%7 - 3), Y: float64(i%5 - 2), Z: float64(i%3 - 1)}
		if _, err := s.Add(sim.Body{Pos: pos.Scale(2), Vel: vel, Radius: 0.5, Mass: 1}); err != nil {
			b.Fatal(err)
		}
	}
	return s
}
