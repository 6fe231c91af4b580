package scenario

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

func TestRecordingHoldsTheErrorThatEndedTheRun(t *testing.T) {
	for _, fault := range []string{
		`error("early")`, `function init() error("early") end`, `function finish() ship.pos = { 1, 2, 3 } error("late") end`,
		`function update() if stats().frame == 2 then ship.pos = { 1, 2, 3 } error("late") end end function finish() ship:remove() end`,
	} {
		s := newRecordedRig(t)
		err := s.begin(crowd+fault, Options{Frames: 5})
		if err == nil {
			err = s.Run(t.Context())
		}
		recorded := s.recording()
		again := replayOf(t, recorded, Options{})
		if err == nil || again.err == nil || again.err.Error() != err.Error() || recorded.End.Error != err.Error() {
			t.Fatalf("the run ended with %v, and its replay with %v", err, again.err)
		}
		wantIn(t, again.verdict, "has the recorded hash")
	}
}

func TestReplayOfATimeLimit(t *testing.T) {
	s := newRecordedRig(t)
	s.must(s.begin(crowd+`function on_click() while true do end end`, Options{Watch: true, Limits: sandbox.Limits{Time: 200 * time.Millisecond}}))
	s.then(2, frame.Click{Dir: world.Vec3{X: 1}})
	s.saveThen(2, "main.lua", crowd)
	recorded := s.end()
	wantIn(t, s.wantSameReplay(recorded).notices, "time limit")

	recorded.End.Hash = "that of a loop which changed a body"
	wantIn(t, replayOf(t, recorded, Options{}).differs.Error(), "A limit cut the script short")
}

func TestOnlyLimitsThatVaryCostAReplayItsExtraTime(t *testing.T) {
	limits := sandbox.Limits{Time: 200 * time.Millisecond, String: 1 << 10}
	for _, c := range []struct {
		script, notice string
		allowed        time.Duration
	}{
		{`string.rep("x", 1e6)`, "string limit", slowerMachine * limits.Time},
		{`while true do end`, "time limit: the script ran", limits.Time},
		{`world { size = 1000 } for i = 1, 900 do field { count = 1000 } end`, "time limit: the fields", limits.Time},
	} {
		s := newRecordedRig(t)
		s.must(s.begin(c.script, Options{Watch: true, Limits: limits}))
		wantIn(t, s.errors.String(), c.notice)
		var options Options
		NewReplay(s.end()).begin(&options)
		want(t, "time allowed after "+c.notice, options.Limits.Time, c.allowed)
	}
}

func TestReplayStopsBeforeTheHookThatWasInterrupted(t *testing.T) {
	s := record(t, `function update() while stats().frame == 3 do print() end end`)
	ctx, cancel := context.WithCancel(t.Context())
	s.stage.Console.Out = writerFunc(cancel)
	s.must(s.Run(ctx))
	again := replayOf(t, s.recording(), Options{})
	s.must(errors.Join(again.err, again.differs))
	wantIn(t, again.verdict, "no hash to compare")
}

func TestAsyncRunsAreNotRecorded(t *testing.T) {
	s := newRecordedRig(t)
	err := s.begin(`threads { mode = "async" }`, Options{})
	if _, isUsage := errors.AsType[*UsageError](err); !isUsage || s.file != nil {
		t.Fatalf("got %v and %d bytes", err, len(s.file))
	}

	s = record(t, crowd+`function update() if stats().frame == 3 then threads { mode = "async" } end end`)
	s.step(6)
	wantIn(t, s.errors.String(), "The recording ends at frame 3, where the run turned async")
	again := replayOf(t, s.end(), Options{})
	s.must(errors.Join(again.err, again.differs))
	wantIn(t, again.verdict, "It ends at frame 3, where the run turned async")
}

// The samples are never written anew: each is what a release left on someone's disk.
func TestSampleOfFormat1Replays(t *testing.T) {
	r := &rig{t: t}
	file, err := os.ReadFile("../recording/testdata/format1.rubble")
	r.must(err)
	recorded, err := recording.Parse(file)
	r.must(err)
	again := replayOf(t, recorded, Options{})
	r.must(errors.Join(again.err, again.differs))
	wantIn(t, again.verdict, "has the recorded hash")
	want(t, "printed", again.printed, "reloaded\nw\ttrue\nw\tfalse\n8\t32\n2\n11\t0.006327\t0.056\t0.058\t2\t0.002\t0.2\t-1\t11\t0.208\tmovement 2\t0\n5\t2\n")
}
