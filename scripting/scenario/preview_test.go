package scenario

import (
	"fmt"
	"strings"
	"testing"

	"rubble/engine/frame"
)

// previewed returns the frame once the forecasts have ended.
func (r *rig) previewed() *frame.Frame {
	r.main.session.travel.LookAhead()
	r.main.session.preview.Wait()
	return r.drawn()
}

// ends writes a curve as its first sample and its last.
func ends(samples []frame.Sample) string {
	if len(samples) == 0 {
		return "none"
	}
	return fmt.Sprint(samples[0], samples[len(samples)-1])
}

func TestTheFutureThatWasLeftStaysAsAGhost(t *testing.T) {
	r := openShown(t, walker)
	r.step(30)
	want(t, "at first", ends(r.drawn().Plots[0].Ghost), "none")
	r.send(frame.SeekTime{Time: 20}, frame.SeekFrame{By: -20})
	want(t, "before the plot begins", ends(r.drawn().Plots[0].Ghost), "{1 1} {30 30}")
	r.send(frame.SetControl{Name: "speed", Value: "2"}, frame.TogglePause{})
	r.step(10)
	plot := r.drawn().Plots[0]
	want(t, "in the new future", ends(plot.Samples)+" "+ends(plot.Ghost), "{1 2} {10 20} {1 1} {30 30}")

	r.send(frame.SeekTime{Time: 5}, frame.SeekFrame{By: 5}, frame.TogglePause{})
	r.step(1)
	want(t, "after a look back", ends(r.drawn().Plots[0].Ghost), "{1 1} {30 30}")
	r.send(frame.Restart{}, frame.Restart{})
	r.step(1)
	f := r.drawn()
	want(t, "after a restart", ends(f.Plots[0].Ghost), "{1 2} {11 22}")
	want(t, "of the energy", len(f.Energy.Ghost), 11)
	r.send(frame.Open{Name: r.write("other.lua", walker)})
	r.step(1)
	want(t, "in another scenario", ends(r.drawn().Plots[0].Ghost), "none")
}

func TestAChangeInAPauseIsPreviewed(t *testing.T) {
	r := openShown(t, walker+" function on_collision() print('never') end")
	r.step(20)
	r.send(frame.TogglePause{}, frame.Select{Body: r.ids()[0]})
	want(t, "before a change", r.previewed().Preview.Status, "")
	r.set("speed", "3")
	f := r.previewed()
	want(t, "ahead", ends(f.Plots[0].Ahead), "{20 20} {320 920}")
	want(t, "ghost", ends(f.Plots[0].Ghost), "{1 1} {320 320}")
	want(t, "paths", fmt.Sprint(len(f.Preview.Path), f.Preview.Path[300].X, f.Preview.GhostPath[300].X), "301 920 320")
	wantIn(t, f.Preview.Status, "Preview up to time 320, with the script's locals")

	r.save(strings.Replace(walker, `plot("x"`, `print("loud") plot("y", 1) plot("x"`, 1))
	r.send(frame.SeekTime{Time: 10})
	f = r.previewed()
	want(t, "from the past", ends(f.Plots[0].Ahead)+" "+ends(f.Plots[0].Ghost), "{10 10} {310 910} {1 1} {20 20}")
	want(t, "the path without the changes", f.Preview.GhostPath[300].X, 310)
	want(t, "a new plot", f.Plots[1].Name, "y")
	want(t, "status", f.Preview.Status, "Preview up to time 310")
	r.wantPrinted("")

	r.send(frame.TogglePause{})
	r.step(1)
	f = r.previewed()
	want(t, "after playing on", fmt.Sprint(f.Preview, ends(f.Plots[0].Ahead)), "{ false [] []}none")
}

func TestThePreviewIsTheFutureThatComes(t *testing.T) {
	for seed := range int64(4) {
		r := open(t, sceneOfTime(t)+"world { pace = 0.2 }", Options{Link: frame.NewLink(func() {}), Seed: &seed})
		r.step(60)
		r.send(frame.SeekTime{Time: 0.5}, frame.SetControl{Name: "kick", Value: "5"}, frame.Select{Body: r.ids()[0]})
		before := r.summary()
		f := r.previewed()
		want(t, "the run", r.summary(), before)
		r.send(frame.TogglePause{})
		r.step(len(f.Preview.Path) - 1)
		want(t, "path", f.Preview.Path[len(f.Preview.Path)-1], r.bodies()[0].Pos)
		want(t, "curve", fmt.Sprint(f.Plots[0].Ahead), fmt.Sprint(r.drawn().Plots[0].Samples[f.Number-1:]))
	}
}

func TestAPreviewSaysWhyItEndsOrIsLacking(t *testing.T) {
	for edit, status := range map[string]string{
		`function update() assert(stats().frame < 7, "late") end`:                     "The preview ends at time 7: ",
		`function update() if stats().frame == 8 then quit() end end`:                 "The preview ends at time 9: the script calls quit",
		`threads { mode = "async" }`:                                                  "There is no preview in async mode",
		`function on_reload() door = event(); thread(function() door:wait() end) end`: "while the script's threads are running",
	} {
		r := openShown(t, walker)
		r.step(3)
		r.send(frame.TogglePause{})
		r.save(walker + " " + edit)
		f := r.previewed()
		wantIn(t, f.Preview.Status, status)
		want(t, "doubt", f.Preview.Doubt, true)
		r.wantError("")
	}
}

func TestAWindowGetsThePreviewAndAnEndlessOneGivesWay(t *testing.T) {
	w := openWindow(newRig(t), walker+` function on_key() end
		local step = update
		function update() while params.speed == 0 do end step() end`, Options{})
	w.link.Send(frame.TogglePause{})
	w.link.Send(frame.SetControl{Name: "speed", Value: "0"})
	w.until("work", func(f *frame.Frame) bool { return strings.HasPrefix(f.Preview.Status, "Working") })
	w.link.Send(frame.SetControl{Name: "speed", Value: "2"})
	w.until("the preview", func(f *frame.Frame) bool { return strings.HasPrefix(f.Preview.Status, "Preview up to") })
}
