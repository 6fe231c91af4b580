package output

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"rubble/engine/frame"
)

// Timeline is what a trace is made from. A *sim.Sim is one.
type Timeline interface {
	Now() time.Duration
	Timeline(lanes []frame.Lane, since time.Duration) []frame.Lane
	LatestDeadlock() frame.Deadlock
}

// Trace streams what the threads do as Chrome trace JSON. It ignores errors, so its writer must remember them.
type Trace struct {
	w        io.Writer
	tracks   map[string]*track
	lanes    []frame.Lane
	taken    time.Duration // when the lanes were last read
	deadlock time.Duration // when the last one written happened
	event    []byte
}

// track is one thread of the trace.
type track struct {
	id       int
	span     frame.Mark // written once its end is known
	open     bool
	mark     time.Duration // the last that was read
	signal   time.Duration
	lastSeen time.Duration
	name     string
	offCPU   time.Duration // the end of the last shortfall
	isOffCPU bool          // its counter is not 0
}

// NewTrace begins a trace of a process of that name.
func NewTrace(w io.Writer, name string) *Trace {
	fmt.Fprintf(w, `{"displayTimeUnit":"ms","traceEvents":[`+"\n"+`{"ph":"M","pid":1,"name":"process_name","args":{"name":%s}}`, quoted(name))
	return &Trace{w: w, tracks: map[string]*track{}}
}

// Take writes what has happened since the last call.
func (t *Trace) Take(timeline Timeline) {
	now := timeline.Now()
	t.lanes = timeline.Timeline(t.lanes, t.taken)
	for i := range t.lanes {
		track := t.track(t.lanes[i].Name)
		t.takeLane(track, &t.lanes[i])
		track.lastSeen = now
	}
	if len(t.tracks) > len(t.lanes) {
		t.endTracks(func(track *track) bool { return track.lastSeen != now })
	}
	if deadlock := timeline.LatestDeadlock(); len(deadlock.Waits) > 0 && deadlock.At != t.deadlock {
		t.deadlock = deadlock.At
		fmt.Fprintf(t.w, ",\n"+`{"ph":"i","s":"p","pid":1,"tid":1,"name":"deadlock","ts":%s,"args":{"report":%s}}`,
			appendMicroseconds(nil, deadlock.At), quoted(deadlock.String()))
	}
	t.taken = now
}

// End writes the rest.
func (t *Trace) End(timeline Timeline) {
	t.Take(timeline)
	t.endTracks(func(*track) bool { return true })
	fmt.Fprint(t.w, "\n]}\n")
}

func (t *Trace) track(name string) *track {
	if t.tracks[name] == nil {
		id := len(t.tracks) + 1
		t.tracks[name] = &track{id: id, name: name, mark: -1, signal: -1}
		fmt.Fprintf(t.w, ",\n"+`{"ph":"M","pid":1,"tid":%d,"name":"thread_name","args":{"name":%s}}`, id, quoted(name))
	}
	return t.tracks[name]
}

func (t *Trace) takeLane(track *track, lane *frame.Lane) {
	if track.open && len(lane.Marks) > 0 && lane.Marks[0].At > t.taken {
		t.endSpan(track, t.taken) // the lane has overflowed: a gap is truer than one long span
	}
	for _, mark := range lane.Marks {
		if track.open && (mark.At <= track.mark || mark.Activity == track.span.Activity && mark.For == track.span.For) {
			continue
		}
		t.endSpan(track, mark.At)
		track.mark = mark.At
		track.span, track.open = frame.Mark{At: max(mark.At, track.span.At), Activity: mark.Activity, For: mark.For}, true
	}
	for _, shortfall := range lane.OffCPU {
		if shortfall.From > track.offCPU {
			t.endShortfall(track)
		}
		if shortfall.To > track.offCPU {
			t.count(track, shortfall.From, shortfall.Share)
			track.offCPU = shortfall.To
		}
	}
	for _, signal := range lane.Signals {
		if signal.At > track.signal {
			track.signal = signal.At
			t.write(track, `"i","s":"t"`, signal, 0)
		}
	}
}

// endTracks ends the spans of threads that are gone.
func (t *Trace) endTracks(gone func(*track) bool) {
	for _, track := range slices.SortedFunc(maps.Values(t.tracks), func(a, b *track) int { return a.id - b.id }) {
		if gone(track) {
			t.endSpan(track, track.lastSeen)
			t.endShortfall(track)
		}
	}
}

func (t *Trace) endShortfall(track *track) {
	if track.isOffCPU {
		t.count(track, track.offCPU, 0)
	}
}

// count sets the counter that says for what share of its work a thread is ready, but off the CPU.
func (t *Trace) count(track *track, at time.Duration, share float64) {
	track.isOffCPU = share > 0
	fmt.Fprintf(t.w, ",\n"+`{"ph":"C","pid":1,"tid":%d,"name":%s,"ts":%s,"args":{"percent":%.0f}}`,
		track.id, quoted(track.name+" off the CPU"), appendMicroseconds(nil, at), 100*share)
}

// endSpan leaves the end in span.At, so that no later span of the track begins before it.
func (t *Trace) endSpan(track *track, end time.Duration) {
	if track.open && end > track.span.At && track.span.Activity != frame.Ended {
		t.write(track, `"X"`, track.span, end-track.span.At)
		track.span.At = end
	}
	track.open = false
}

func (t *Trace) write(track *track, phase string, mark frame.Mark, length time.Duration) {
	e := append(append(t.event[:0], ",\n"+`{"ph":`...), phase...)
	e = strconv.AppendInt(append(e, `,"pid":1,"tid":`...), int64(track.id), 10)
	e = append(append(e, `,"name":"`...), mark.Activity.String()...)
	e = appendMicroseconds(append(e, `","ts":`...), mark.At)
	if length > 0 {
		e = appendMicroseconds(append(e, `,"dur":`...), length)
	}
	if mark.For != "" {
		e = append(append(append(e, `,"args":{"for":`...), quoted(mark.For)...), '}')
	}
	t.event = append(e, '}')
	_, _ = t.w.Write(t.event) // see Trace
}

func appendMicroseconds(text []byte, span time.Duration) []byte {
	ns := span % time.Microsecond
	return append(strconv.AppendInt(text, span.Microseconds(), 10), '.', byte('0'+ns/100), byte('0'+ns/10%10), byte('0'+ns%10))
}

func quoted(text string) []byte {
	encoded, _ := json.Marshal(text) // every string can be encoded
	return encoded
}
