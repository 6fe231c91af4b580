package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rubble/engine/frame"
	"rubble/engine/world"
)

func TestEveryWayOfSavingReloadsOnce(t *testing.T) {
	script := func(i int) string { return fmt.Sprintf(`spawn {} function update() hud("save %d") end`, i) }
	w := openWindow(newRig(t), script(0), Options{})
	main := filepath.Join(w.dir, "main.lua")
	for i := 1; i <= 12; i++ {
		saved := w.write("main.lua.tmp", script(i))
		if i%2 == 0 {
			w.must(os.Remove(main))
		}
		w.must(os.Rename(saved, main))
		f := w.untilHUD(fmt.Sprint("save ", i))
		want(t, "reloads, body and error", fmt.Sprint(f.Reloads, f.Bodies[0].ID, f.Error), fmt.Sprint(i, 1, ""))
	}
}

func TestModulesAndDataAreReadAnew(t *testing.T) {
	r := newRig(t)
	r.write("early.lua", `return "a"`)
	r.write("late.lua", `return "b"`)
	r.write("bodies.csv", "x,y,z\n0,0,0\n")
	w := openWindow(r, `local early = require("early") field { file = "bodies.csv" }
		function update() hud(early .. require("late") .. stats().bodies) end`, Options{})
	w.untilHUD("ab1")
	w.write("early.lua", `return require("missing")`)
	w.until("the error", func(f *frame.Frame) bool { return strings.Contains(f.Error, "early.lua:1:") })
	w.write("missing.lua", `return "c"`)
	w.untilHUD("cb1")
	w.write("late.lua", `return "d"`)
	w.untilHUD("cd1")
	w.write("bodies.csv", "x,y,z\n0,0,0\n5,0,0\n")
	w.untilHUD("cd2")
}

func TestAGoodSaveStartsARunWhoseFirstLoadFailed(t *testing.T) {
	w := openWindow(newRig(t), "\nfunction update(", Options{Set: map[string]string{"word": "set"}})
	f := w.until("the error", func(f *frame.Frame) bool { return strings.Contains(f.Error, "main.lua:2:") })
	want(t, "paused", f.Paused, true)
	w.link.Send(frame.Key{Name: "a", Down: true})
	w.link.Send(frame.Restart{})
	w.write("main.lua", `param("word", "") function init() state.word = params.word end function update() hud(state.word) end`)
	want(t, "error", w.untilHUD("set").Error, "")
}

func TestThreadSettingsAreWatched(t *testing.T) {
	r := newRig(t)
	path := r.write("ThreadSettings.txt", "AsteroidCollisionsThreadInvPrecision(>=0): 3")
	w := openWindow(r, `spawn {} threads { mode = "inline", collisions = { skip = 9 } }`, Options{ThreadSettings: path})
	threads := w.until("a frame", func(*frame.Frame) bool { return true }).Threads
	want(t, "mode and skip", fmt.Sprint(threads.Mode, threads.Collisions.Skip), fmt.Sprint(world.Async, 3))

	w.write("ThreadSettings.txt", "AsteroidCollisionsThreadInvPrecision(>=0): many")
	f := w.until("the error", func(f *frame.Frame) bool { return strings.Contains(f.Error, "ThreadSettings.txt:1:") })
	want(t, "settings after a bad save", f.Threads, threads)
	want(t, "paused", f.Paused, false)

	w.write("ThreadSettings.txt", "AsteroidCollisionsThreadInvPrecision(>=0): 1")
	w.until("the new skip", func(f *frame.Frame) bool { return f.Threads.Collisions.Skip == 1 && f.Error == "" })

	wantFailure(t, newRig(t).open("", Options{ThreadSettings: path + ".missing", Watch: true}), "ThreadSettings.txt.missing: ")
}
