//go:build cgo && linux

package viewer

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strconv"
	"strings"
	"testing"

	"rubble/cmd/internal/viewer/widget"
)

// twoBodies is a scenario whose second body takes a colour, away from the middle of the picture.
func twoBodies(paint string) string {
	return fmt.Sprintf(`
camera { position = { 0, 0, 12 }, target = { 0, 0, 0 } }
spawn { radius = 1, tag = "plain" }
spawn { pos = { 4, 2, 0 }, radius = 0.8, tag = "painted", color = %q }
function init() print("init") end
function on_reload() print("reloaded") end
function on_key(key, down) print(key .. " " .. tostring(down)) end
function on_click(body) print("clicked " .. (body and body.tag or "nothing")) end
function finish() print("finished") end
`, paint)
}

func isMagenta(c color.RGBA) bool { return c.R > 60 && c.B > 60 && c.G < c.R/3 }

func isCyan(c color.RGBA) bool { return c.G > 220 && c.B > 235 && c.R < 160 }

// middleOf returns the mean place of the pixels that pass a test.
func middleOf(picture image.Image, test func(color.RGBA) bool) image.Point {
	var sum image.Point
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if test(picture.(*image.RGBA).RGBAAt(x, y)) {
				sum = sum.Add(image.Pt(x, y))
			}
		}
	}
	return sum.Div(max(count(picture, test), 1))
}

func (d *desktop) pointAt(p image.Point) {
	d.xdotool("mousemove", strconv.Itoa(p.X), strconv.Itoa(p.Y))
}

func TestRealWindow_NoRace(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.save("scene.lua", "spawn { radius = = 1 }\n")
	d.start("run", "scene.lua", "--size", "640x400", "--screenshot", "last.png")

	d.awaitPixels("the first load's error", true, is(widget.Rose))
	window := d.focus()
	d.save("scene.lua", twoBodies("#00ff00"))
	d.awaitPixels("the green body", true, isGreen)
	d.awaitPixels("the error to go", false, is(widget.Rose))

	d.save("scene.lua", twoBodies("#ff00ff"))
	d.awaitPrinted("reloaded")
	d.awaitPixels("the body to turn magenta", true, isMagenta)

	d.xdotool("key", "k", "Left")
	d.awaitPrinted("k true\nk false\nleft true\nleft false")
	d.xdotool("key", "space")
	d.awaitPixels("the pause", true, is(widget.Amber))
	d.xdotool("key", "space")
	d.awaitPixels("the run to resume", false, is(widget.Amber))
	d.xdotool("key", "ctrl+r")
	d.await("the restart", func() bool { return strings.Count(d.read("out"), "init\n") == 2 })

	t.Log("a key held while the window is hidden is released, and the picture comes back")
	d.xdotool("keydown", "j")
	d.awaitPrinted("j true")
	d.xdotool("windowunmap", "--sync", window)
	d.awaitPrinted("j true\nj false")
	d.xdotool("keyup", "j", "windowmap", "--sync", window, "windowfocus", "--sync", window)
	d.awaitPixels("the picture to come back", true, isMagenta)

	t.Log("clicks line up with the picture after a resize")
	d.xdotool("windowsize", window, "880", "480")
	// The panels leave 616 by 412. The body lies 4 to the right and 2 up, at 12; the top edge is at 12 tan(30°).
	expected := image.Pt(308+119, 36+206-59)
	d.await("the resized picture", func() bool {
		return middleOf(d.screen(), isMagenta).In(image.Rectangle{Min: expected, Max: expected}.Inset(-20))
	})
	d.pointAt(expected)
	d.xdotool("click", "1")
	d.awaitPrinted("clicked painted")
	d.awaitPixels("the ring round the selected body", true, isCyan)
	if ring := middleOf(d.screen(), isCyan); !ring.In(image.Rectangle{Min: expected, Max: expected}.Inset(-20)) {
		t.Errorf("the ring is round %v, and the body at %v", ring, expected)
	}
	d.xdotool("key", "Escape")
	d.awaitPixels("the ring to go", false, isCyan)

	t.Log("a drag pans the scene")
	d.xdotool("mousedown", "3", "mousemove_relative", "0", "200", "mouseup", "3")
	d.await("the body to follow the pointer", func() bool { return middleOf(d.screen(), isMagenta).Y > expected.Y+180 })

	d.xdotool("key", "Escape")
	d.await("rubble to end", func() bool { return len(d.ended) > 0 })
	d.must(<-d.ended)
	d.awaitPrinted("clicked painted\nfinished")
	if said := d.read("err"); !strings.HasPrefix(said, "scene.lua:1:") || strings.Contains(said, "rror:") {
		t.Errorf("stderr should hold the first load's error and no other:\n%s", said)
	}
	last, err := png.Decode(strings.NewReader(d.read("last.png")))
	d.must(err)
	if last.Bounds().Size() != image.Pt(640, 400) || count(last, isMagenta) < 100 {
		t.Errorf("the screenshot is %v, with %d pixels of the body", last.Bounds().Size(), count(last, isMagenta))
	}
}
