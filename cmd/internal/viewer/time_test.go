//go:build cgo && linux

package viewer

import (
	"image"
	"strings"
	"testing"

	"rubble/cmd/internal/viewer/widget"
)

// fork goes up for 30 frames, and then to one side.
const fork = `
world { size = 10 }
camera { position = { 0, 0, 14 }, target = { 0, 0, 0 } }
local side = 1
local ball = spawn { pos = { 0, -3, 0 }, radius = 1, color = "#00ff00" }
function init() state.run = "first run" end
function update()
  local frame = stats().frame
  ball.vel = frame < 30 and vec3(0, 6, 0) or frame < 60 and vec3(6 * side, 0, 0) or vec3(0, 0, 0)
  if frame == 60 then print(("%s, at %.0f"):format(state.run, ball.pos.x)) end
end
function on_reload() print("reloaded") end
`

func TestTimeBarIsDraggedBackAnEditSavedAndTheRunPlayedOn_NoRace(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.save("scene.lua", fork)
	d.start("run", "scene.lua", "--size", "800x480", "--record", "run.rubble")
	d.awaitPrinted("first run, at 3")
	d.focus()
	d.xdotool("key", "space")
	d.awaitPixels("the pause", true, is(widget.Amber))
	const sceneMiddle = 268
	ball := func() image.Point { return middleOf(d.screen(), isGreen) }
	bar := func() image.Image { return d.screen().(*image.RGBA).SubImage(image.Rect(0, 450, 460, 480)) }
	d.await("the ball at the right", func() bool { return ball().X > sceneMiddle+50 })
	end := ball()

	d.pointAt(middleOf(bar(), is(widget.Accent)))
	d.xdotool("mousedown", "1", "mousemove_relative", "--", "-100", "0", "mousemove", "45", "440", "mouseup", "1")
	d.await("the ball at its start", func() bool { return ball().Y > end.Y+50 && ball().X < sceneMiddle+5 })

	d.pointAt(ball())
	d.xdotool("click", "1")
	d.save("scene.lua", strings.Replace(fork, "side = 1", "side = -1", 1))
	d.awaitPrinted("reloaded")
	d.await("the path that the ball will take", func() bool {
		return count(d.screen().(*image.RGBA).SubImage(image.Rect(0, end.Y-15, sceneMiddle-4, end.Y+15)), isCyan) > 12
	})
	d.xdotool("key", "Escape")
	d.xdotool("key", "space")
	d.awaitPrinted("first run, at 3\nreloaded\nfirst run, at -3")
	d.await("the ball at the left", func() bool { return ball().X < sceneMiddle-50 })
	d.await("the mark of the save", func() bool { return middleOf(bar(), is(widget.Teal)) != image.Point{} })

	d.xdotool("key", "ctrl+t")
	d.await("the checkpoint", func() bool { return d.exists("scene.checkpoint") })
	d.xdotool("key", "comma", "ctrl+r")
	d.await("the restart", func() bool { return ball().Y > end.Y+50 })
	d.xdotool("key", "ctrl+l")
	d.await("the checkpoint's ball", func() bool { return ball().X < sceneMiddle-50 })

	d.xdotool("key", "ctrl+q")
	d.must(<-d.ended)
	printed := d.read("out")
	d.start("replay", "run.rubble", "--headless")
	d.must(<-d.ended)
	if d.read("out") != printed || !strings.Contains(d.read("err"), "has the recorded hash") {
		t.Errorf("the run printed %q, and its replay %q and %q", printed, d.read("out"), d.read("err"))
	}
}

func TestAParamIsComparedFromItsControl_NoRace(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.save("scene.lua", `param("green", true)
		camera { position = { 0, 0, 14 }, target = { 0, 0, 0 } }
		spawn { pos = { params.green and -3 or 3, 0, 0 }, radius = 1, color = params.green and "#00ff00" or "#ff00ff" }
		function on_click(body) print(body ~= nil) end`)
	d.start("run", "scene.lua", "--size", "800x480")
	d.awaitPixels("the ball", true, isGreen)
	d.focus()
	click := func(x, y int) {
		d.pointAt(image.Pt(x, y))
		d.xdotool("click", "1")
	}
	click(618, 85)
	click(750, 112)
	d.awaitPixels("the copy's ball", true, isMagenta)
	first, second := middleOf(d.screen(), isGreen), middleOf(d.screen(), isMagenta)
	if first.X > 134 || second.X < 402 {
		t.Errorf("the balls are at %v and %v", first, second)
	}
	click(second.X, second.Y)
	d.awaitPrinted("green = true: false\ngreen = false: true")
	click(618, 85)
	d.awaitPixels("the copy to go", false, isMagenta)
}
