package scenario

import (
	"slices"
	"testing"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/scenario/catalog"
)

const firstScenario = `param("n", 2) field { count = params.n, dispersion = 1 } function update() plot("a", 1) end function finish() print("end") end`

func TestAnotherScenarioStartsAsItWouldAlone(t *testing.T) {
	const second = `param("n", 2) field { count = 3 * params.n, dispersion = 1 } print("top") function init() print("init") end`
	r := open(t, firstScenario, Options{Pictured: true, OwnParams: true, Set: map[string]string{"n": "5"}, Mode: world.Inline, Use: []string{"drag"}})
	r.set("world.gravity", "0 -1 0")
	r.step(2)
	r.write("second.params", "world.dt = 0.5")
	r.send(frame.TogglePause{}, frame.MoveCamera{Camera: camera.Camera{Position: world.Vec3{X: 999}}}, frame.Open{Name: r.write("second.lua", second)})
	r.wantPrinted("end top init")
	alone := open(t, `world { dt = 0.5 } `+second, Options{})
	want(t, "camera", r.drawn().Camera, alone.drawn().Camera)
	r.step(3)
	alone.step(3)
	want(t, "hash", r.Sim().Hash(), alone.Sim().Hash())
	f := r.drawn()
	want(t, "title", f.Title, "second")
	want(t, "opened, plots and params", [3]int{f.Opened, len(f.Plots), len(r.Params())}, [3]int{1, 0, 1})
	want(t, "mode", f.Threads.Mode, world.Lockstep)
}

func TestAScenarioThatCannotOpenLosesNothing(t *testing.T) {
	r := open(t, firstScenario, pictured)
	r.set("n", "4")
	r.step(2)
	hash := r.Sim().Hash()
	for name, reason := range map[string]string{
		"gsa": `did you mean "gas"?`, r.dir: "is not a file", r.write("syntax.lua", "x ="): "syntax.lua:1:",
		r.write("init.lua", "function init() error('late') end"): "late", r.write("picture.png", "\x89PNG\r\n\x00"): "picture.png",
	} {
		r.send(frame.Open{Name: name})
		r.wantNotice(reason)
		r.wantError("")
		r.wantPrinted("")
		r.wantControl("n", "4", true)
		want(t, "hash", r.Sim().Hash(), hash)
	}
}

func TestAWindowOpensFromItsCatalogAndWatchesWhatItOpened(t *testing.T) {
	w := openWindow(newRig(t), "broken(", Options{})
	listings := w.until("the catalog", func(f *frame.Frame) bool { return len(f.Catalog) > 0 }).Catalog
	want(t, "listings", len(listings), len(catalog.BuiltIn())+len(catalog.Lessons()))
	lesson := listings[slices.IndexFunc(listings, func(l frame.Listing) bool { return l.IsLesson })]
	w.link.Send(frame.Open{Name: lesson.Name})
	w.until("the question", func(f *frame.Frame) bool { return f.Lesson.Title == lesson.Summary && f.Paused })
	w.link.Send(frame.TogglePause{})
	w.until("the lesson", func(f *frame.Frame) bool { return f.Lesson.Title == lesson.Summary && f.Error == "" && f.Number > 0 })
	w.link.Send(frame.Open{Name: w.write("other.lua", `function update() hud("one") end`)})
	w.untilHUD("one")
	w.write("other.lua", `function update() hud("two") end`)
	w.untilHUD("two")
}
