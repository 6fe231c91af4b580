package scenario

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"rubble/scripting/recording"
)

// recordedRig is a rig whose run is recorded. Its inputs take the loop's own way in.
type recordedRig struct {
	*rig
	file []byte
}

func newRecordedRig(t *testing.T) *recordedRig { return &recordedRig{rig: newRig(t)} }

func (s *recordedRig) begin(script string, options Options) error {
	options.Record = func(file []byte, err error) {
		s.must(err)
		s.file = file
	}
	return s.open(script, options)
}

func record(t *testing.T, script string) *recordedRig {
	t.Helper()
	s := newRecordedRig(t)
	s.must(s.begin(script, Options{Watch: true}))
	return s
}

func (s *recordedRig) saveThen(turns int, name, text string) {
	s.t.Helper()
	s.write(name, text)
	s.main.inbox.arrived.saved = true
	s.step(turns)
}

// end stops the run as Ctrl-C does, and removes its files.
func (s *recordedRig) end() *recording.Recording {
	s.t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	s.must(s.Run(ctx))
	return s.recording()
}

func (s *recordedRig) recording() *recording.Recording {
	s.t.Helper()
	s.must(os.RemoveAll(s.dir))
	recorded, err := recording.Parse(s.file)
	s.must(err)
	return recorded
}

// wantSameReplay checks the hash, the verdict and all that was printed.
func (s *recordedRig) wantSameReplay(recorded *recording.Recording) replayed {
	s.t.Helper()
	again := replayOf(s.t, recorded, Options{})
	s.must(again.differs)
	want(s.t, "printed", again.printed, s.console.String())
	want(s.t, "hash", again.hash, s.Sim().Hash())
	wantIn(s.t, again.verdict, "has the recorded hash")
	return again
}

type replayed struct {
	hash, printed, notices, verdict string
	err, differs                    error
}

func replayOf(t testing.TB, recorded *recording.Recording, options Options) (r replayed) {
	var console, notices strings.Builder
	options.Replay, options.Console, options.Errors = NewReplay(recorded), &console, &notices
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	s, err := Open(options)
	r.err = err
	if err == nil {
		defer s.Close()
		r.err = s.Run(ctx)
		r.hash = s.Sim().Hash()
	}
	r.printed, r.notices = console.String(), notices.String()
	r.verdict, r.differs = options.Replay.Verdict()
	return r
}

// rewritten returns a recording with each event changed, or dropped if keep returns false.
func rewritten(t testing.TB, recorded *recording.Recording, keep func(*recording.Event) bool) *recording.Recording {
	t.Helper()
	w, events := recording.NewWriter(recorded.Header), recorded.Events()
	for event, ok := events.Next(); ok; event, ok = events.Next() {
		if keep(&event) {
			w.Add(event)
		}
	}
	file, err := w.Bytes()
	if err == nil {
		recorded, err = recording.Parse(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func wantIn(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("got %q, want %q in it", text, part)
	}
}
