package scenario

import (
	"strings"
	"testing"

	"rubble/scripting/recording"
)

// underOtherPhysics records a fall, and returns a recording in which the body falls twice as fast.
func underOtherPhysics(t *testing.T, landed string) *recording.Recording {
	s := newRecordedRig(t)
	s.write("late.lua", `return "a module"`)
	s.must(s.begin(`world { size = 100, gravity = { 0, -10, 0 }, dt = 0.1 }
		local ball = spawn {}
		function update() if ball.pos.y < -5 then `+landed+` end end`, Options{Frames: 15}))
	s.must(s.Run(t.Context()))
	return rewritten(t, s.recording(), func(e *recording.Event) bool {
		if e.Answer != nil {
			e.Answer.Text = strings.Replace(e.Answer.Text, "-10", "-20", 1)
		}
		return true
	})
}

func TestAReplayUnderOtherPhysicsPlaysToItsEnd(t *testing.T) {
	for _, landed := range []string{`assert(require("late") == "a module")`, `assert(stats().cores > 0)`, `quit()`} {
		recorded := underOtherPhysics(t, landed)
		frames := 0
		again := replayOf(t, recorded, Options{AfterFrame: func(*Scenario) error { frames++; return nil }})
		want(t, landed, again.err, nil)
		want(t, landed+": frames", uint64(frames), recorded.Frames)
		want(t, landed+": notices of quit", strings.Count(again.notices, "calls quit sooner"), strings.Count(landed, "quit"))
	}
}

func TestTheVerdictNamesTheReleaseThatMadeTheRecording(t *testing.T) {
	recorded := underOtherPhysics(t, "")
	const corrected = "It was recorded by Rubble 0.1.0, and the physics has been corrected since.\nRubble 0.2.0 corrected "
	for _, c := range []struct{ release, says string }{
		{recorded.Header.Machine.Release, "They have the same physics"},
		{"99.0.0", "That release is newer"},
		{"0.1.0", corrected},
	} {
		recorded.Header.Machine.Release = c.release
		wantIn(t, replayOf(t, recorded, Options{}).differs.Error(), c.says)
	}
	wantIn(t, replayOf(t, recorded, Options{Frames: 2}).verdict, corrected)
}
