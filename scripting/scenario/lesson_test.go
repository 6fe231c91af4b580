package scenario

import (
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/scripting/scenario/catalog"
)

const countingLesson = `param("n", 1, { choices = { 1, 2 } })
lesson { title = "Counting", question = [[How
	far?]], param = "n" }
function update()
	outcome("frames", stats().frame + 1)
	outcome("only with " .. params.n, "yes")
	caveat("slow at " .. params.n)
	if stats().frame == 1 then conclude() end
end`

func (r *rig) drawn() *frame.Frame {
	f := new(frame.Frame)
	r.Draw(f)
	return f
}

func (r *rig) wantLesson(lines string) {
	r.t.Helper()
	f := r.drawn()
	shown := []string{f.Lesson.Title, f.Lesson.Question}
	for _, outcome := range f.Outcomes {
		shown = append(shown, outcome.Label+": "+outcome.Shown())
	}
	want(r.t, "the lesson", strings.Join(append(shown, f.Caveats...), "|"), lines)
}

func TestALessonInAWindowRunsNoFrameBeforeThePrediction(t *testing.T) {
	const script = `lesson { title = "Spoiler", question = "Well?", predict = "Guess" }
		function update() print("the answer") hud("running") end`
	r := newRig(t)
	w := openWindow(r, script, Options{})
	want(t, "time", w.until("the pause", func(f *frame.Frame) bool { return f.Paused }).Time, 0)
	w.link.Send(frame.Restart{})
	w.link.Send(frame.TogglePause{})
	want(t, "paused again", w.untilHUD("running").Paused, false)

	unattended := open(t, script, Options{Link: frame.NewLink(func() {}), Frames: 1})
	unattended.must(unattended.Run(t.Context()))
	unattended.wantPrinted("the answer")
}

func TestOutcomesOfTwoVariantsNeverMix(t *testing.T) {
	r := openShown(t, countingLesson)
	r.step(3)
	want(t, "concluded", r.drawn().Lesson.Concluded, true)
	want(t, "ended, in a window", r.Quit(), false)
	r.save(countingLesson + " ")
	r.wantLesson("Counting|How far?|frames: 3|only with 1: yes|slow at 1")

	r.set("n", "2")
	r.step(1)
	r.wantLesson("Counting|How far?|frames: 1|only with 2: yes|slow at 2")
	want(t, "concluded", r.drawn().Lesson.Concluded, false)

	r.save(strings.Replace(countingLesson, `1, { choices = { 1, 2 }`, `3, { choices = { 1, 3 }`, 1))
	r.step(1)
	r.wantLesson("Counting|How far?|frames: 1|only with 3: yes|slow at 3")

	r.send(frame.Restart{})
	r.wantLesson("Counting|How far?")
}

func TestOutcomesAreShownToThreeDigits(t *testing.T) {
	for number, shown := range map[float64]string{0: "0 ms", 0.012345: "0.0123 ms", 12.5: "12.5 ms", 99.99: "100 ms", 4950: "4950 ms", -1e20: "-1e+20 ms"} {
		want(t, "shown", frame.Outcome{Number: number, Unit: "ms"}.Shown(), shown)
	}
}

func TestEveryLessonIsFoundByNumberAndName(t *testing.T) {
	want(t, "there are some", len(catalog.Lessons()) > 0, true)
	for i, lesson := range catalog.Lessons() {
		want(t, "number", lesson.Number(), i+1)
		for _, name := range []string{lesson.Name, lesson.ShortName(), lesson.Name[:2]} {
			found, err := catalog.FindLesson(name)
			want(t, "error", err, nil)
			want(t, name, found, lesson)
		}
	}
}
