package scenario

import (
	"fmt"
	"strings"
	"testing"

	"rubble/engine/frame"
)

// wantRuns checks each run's label, frame and the place of its first body.
func (r *rig) wantRuns(text string) {
	r.t.Helper()
	f, runs := r.drawn(), []string{}
	for i := range 1 + len(f.Copies) {
		runs = append(runs, fmt.Sprintf("%s: %d %v", f.Run(i).Label, f.Run(i).Number, f.Run(i).Bodies[0].Pos[0]))
	}
	want(r.t, "the runs", strings.Join(runs, "; "), text)
}

func TestEachCopyIsTheRunThatItsValueGives(t *testing.T) {
	scene, values := sceneOfTime(t), []string{"1", "4", "9"}
	seed := int64(2)
	r := open(t, scene, Options{Seed: &seed, Compare: "kick = " + strings.Join(values, ", ")})
	r.step(60)
	hashes := map[string]bool{}
	for i, run := range append([]*Readout{r.Readout}, r.Copies()...) {
		alone := open(t, scene, Options{Seed: &seed, Set: map[string]string{"kick": values[i]}})
		alone.step(60)
		want(t, "hash of "+values[i], run.Sim().Hash(), alone.Sim().Hash())
		hashes[alone.Sim().Hash()] = true
	}
	want(t, "different hashes", len(hashes), 3)
}

func TestCopiesGetEveryInputAndReplay(t *testing.T) {
	s := newRecordedRig(t)
	const script = walker + ` param("other", 0) function on_key() print(params.other, stats().frame) end`
	s.must(s.begin(script, Options{Watch: true, Link: frame.NewLink(func() {}), WriteFile: writePlainly}))
	s.then(5)
	s.then(10, frame.Compare{Name: "speed", Values: "2, 3"})
	s.wantRuns("speed = 2: 10 20; speed = 3: 10 30")
	f := s.drawn()
	want(t, "plots", ends(f.Plots[0].Samples)+" "+ends(f.Plots[0].Copies[0]), "{1 2} {10 20} {1 3} {10 30}")
	want(t, "ids", f.Copies[0].Bodies[0].ID, f.Bodies[0].ID)

	s.then(1, frame.SeekTime{Time: 4}, frame.EditBody{Body: f.Bodies[0].ID, Field: "pos", Value: "100, 0, 0"}, frame.SaveCheckpoint{})
	s.wantRuns("speed = 2: 4 100; speed = 3: 4 100")
	s.then(1, frame.SetControl{Name: "speed", Value: "5"}, frame.SetControl{Name: "other", Value: "7"}, frame.Key{Name: "k"})
	wantIn(t, s.console.String(), "speed = 3: 7\t4\n")
	s.saveThen(1, "main.lua", strings.Replace(script, `"speed", 1`, `"speed", 8`, 1))
	s.then(3, frame.TogglePause{})
	s.wantRuns("speed = 5: 6 110; speed = 3: 6 106")
	s.then(1, frame.LoadCheckpoint{})
	s.wantRuns("speed = 5: 5 105; speed = 3: 5 103")
	s.then(2, frame.Restart{})
	s.wantRuns("speed = 5: 2 10; speed = 3: 2 6")
	s.then(1, frame.Compare{})
	s.wantRuns(": 3 15")
	s.then(2, frame.Compare{Name: "other", Values: "1,2,3"})
	s.wantRuns("other = 1: 2 10; other = 2: 2 10; other = 3: 2 10")
	s.wantSameReplay(s.end())
}

func TestABadComparisonChangesNothing(t *testing.T) {
	r := openShown(t, walker+` assert(params.speed ~= 13, "unlucky")`)
	r.then(2, frame.TogglePause{})
	for asked, notice := range map[frame.Compare]string{
		{Name: "sped", Values: "1,2"}:   `did you mean "speed"`,
		{Name: "speed", Values: "1"}:    "give 2 to 4 values",
		{Name: "speed", Values: "1,x"}:  `speed is "x"`,
		{Name: "speed", Values: "1,13"}: "unlucky",
		{Name: "speed", Values: "13,1"}: "unlucky",
	} {
		before := r.stage.Run
		r.then(1, asked)
		r.wantNotice(notice)
		want(t, "run", r.stage.Run, before)
		want(t, "copies", len(r.Copies()), 0)
	}
}

func TestACopyThatFailsStopsAlone(t *testing.T) {
	r := open(t, walker+` function on_key() assert(params.speed == 1, "too fast") end`, Options{Compare: "speed=1,2", Pictured: true})
	r.then(3)
	r.then(3, frame.Key{Name: "k"})
	r.wantRuns("speed = 1: 6 6; speed = 2: 3 6")
	wantIn(t, r.drawn().Error, "speed = 2: ")
	r.then(1, frame.Restart{})
	r.wantRuns("speed = 1: 1 1; speed = 2: 1 2")
	r.then(1, frame.Open{Name: r.write("other.lua", walker)})
	r.wantRuns(": 1 1")
}
