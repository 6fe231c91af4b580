//go:build cgo && linux

package viewer

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rubble/cmd/internal/viewer/widget"
)

// floater hangs still until the param gives it weight.
const floater = `
param("pull", 0, { min = 0, max = 50 })
world { size = 10, gravity = { 0, -params.pull, 0 } }
camera { position = { 0, 0, 14 }, target = { 0, 0, 0 } }
local ball = spawn { radius = 1, color = "#00ff00" }
function on_wall() if not state.landed then state.landed = true print("landed") end end
function on_key(key, down) if down then print("key " .. key) end end
function update() if ball.vel.x > 0 and not state.thrown then state.thrown = true print("thrown") end end
`

func openFloater(t *testing.T) *desktop {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.save("scene.lua", floater)
	d.start("run", "scene.lua", "--size", "800x480", "--params", "tuned.json")
	d.awaitPixels("the ball", true, isGreen)
	d.focus()
	return d
}

func (d *desktop) exists(name string) bool {
	_, err := os.Stat(filepath.Join(d.folder, name))
	return err == nil
}

// dragSlider takes the floater's pull past its end.
func (d *desktop) dragSlider() {
	var knob image.Point
	d.await("the slider's knob", func() bool {
		knob = middleOf(d.screen().(*image.RGBA).SubImage(image.Rect(540, 96, 800, 116)), is(widget.Accent))
		return knob != image.Point{}
	})
	if printed := d.read("out"); printed != "" {
		d.Fatalf("before the drag the script printed %q", printed)
	}
	d.pointAt(knob)
	d.xdotool("mousedown", "1", "mousemove_relative", "100", "0", "mousemove_relative", "150", "40", "mouseup", "1")
	d.awaitPrinted("landed")
}

func TestDraggedSliderChangesThePhysicsAndIsSaved_NoRace(t *testing.T) {
	d := openFloater(t)
	d.dragSlider()
	d.xdotool("key", "ctrl+s")
	d.await("the params file", func() bool { return d.exists("tuned.json") })
	if saved := d.read("tuned.json"); !strings.Contains(saved, "pull") || !strings.Contains(saved, "50") {
		t.Errorf("a drag past the end saved %s", saved)
	}
}

func TestPromptRunsLuaAndKeepsItsKeysFromTheScript_NoRace(t *testing.T) {
	d := openFloater(t)
	d.xdotool("key", "grave", "type", "print(6 * 7)")
	d.xdotool("key", "Return")
	d.awaitPrinted("42")
	d.xdotool("key", "Up", "Left", "BackSpace", "8", "ctrl+a", "ctrl+x", "ctrl+v", "Return")
	d.awaitPrinted("42\n48")
	d.xdotool("key", "grave", "k")
	d.awaitPrinted("key k")
	if printed := d.read("out"); printed != "42\n48\nkey k\n" {
		t.Errorf("the script printed %q", printed)
	}
}

func TestBodyIsThrownAndThePictureSaved_NoRace(t *testing.T) {
	d := openFloater(t)
	d.pointAt(middleOf(d.screen(), isGreen))
	d.xdotool("keydown", "ctrl", "mousedown", "1", "keyup", "ctrl")
	// A throw needs the button to go up while the pointer moves, which a busy machine may spoil.
	d.await("the throw", func() bool {
		d.xdotool("mousemove_relative", "10", "0", "mousemove_relative", "10", "0", "mouseup", "1", "key", "space")
		d.awaitPixels("the pause", true, is(widget.Amber))
		d.pointAt(middleOf(d.screen(), isGreen))
		thrown := strings.Contains(d.read("out"), "thrown")
		d.xdotool("key", "space")
		d.awaitPixels("the run to resume", false, is(widget.Amber))
		if !thrown {
			d.xdotool("mousedown", "1")
		}
		return thrown
	})

	d.xdotool("key", "Escape") // or the ball may be under its card
	d.awaitPixels("the ring to go", false, isCyan)
	d.xdotool("key", "F12")
	d.await("the screenshot", func() bool { return d.exists("scene-001.png") })
	shot, err := png.Decode(strings.NewReader(d.read("scene-001.png")))
	d.must(err)
	if shot.Bounds().Size() != image.Pt(800, 480) || count(shot, isGreen) < 100 || shot.At(400, 1) != color.RGBA(widget.Docked) {
		t.Errorf("the screenshot is %v, with %d pixels of the ball and %v for the toolbar", shot.Bounds(), count(shot, isGreen), shot.At(400, 1))
	}
}

func TestBrokenSaveIsShownUntilAGoodOne_NoRace(t *testing.T) {
	d := openFloater(t)
	d.save("scene.lua", floater+"x = = 1\n")
	d.awaitPixels("the error", true, is(widget.Wine))
	d.xdotool("key", "k")
	d.awaitPrinted("key k") // the old script runs on
	d.save("scene.lua", floater+"x = 1\n")
	d.awaitPixels("the error to go", false, is(widget.Wine))
}

func TestWindowAnswersWhileTheScriptLoops_NoRace(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.save("scene.lua", floater+`function on_key() print("looping") while true do end end`)
	d.start("run", "scene.lua", "--size", "800x480", "--max-time", "1h")
	d.awaitPixels("the ball", true, isGreen)
	d.focus()
	d.xdotool("key", "k")
	d.awaitPrinted("looping")

	ball := middleOf(d.screen(), isGreen)
	d.pointAt(ball)
	d.xdotool("mousedown", "3", "mousemove_relative", "0", "100", "mouseup", "3")
	d.await("the scene to pan", func() bool { return middleOf(d.screen(), isGreen).Y > ball.Y+90 })
	d.xdotool("key", "F1")
	d.awaitPixels("the list of keys to cover the ball", false, isGreen)
	d.xdotool("key", "ctrl+q")
	d.await("rubble to end", func() bool { return len(d.ended) > 0 })
	if said := d.read("err"); said != "" {
		t.Errorf("the loop should have gone on until the window closed, but rubble said:\n%s", said)
	}
}
