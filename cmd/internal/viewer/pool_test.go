//go:build cgo && linux

package viewer

import (
	"encoding/json"
	"image"
	"image/color"
	"testing"
)

func TestAShotOfPoolWithThePointerReplays_NoRace(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.start("run", "pool", "--size", "880x480", "--record", "shot.rubble", "--json")
	isRed := func(c color.RGBA) bool { return c.R > 140 && c.G < c.R/3 }
	d.awaitPixels("the rack", true, isRed)
	d.focus()
	rack := middleOf(d.screen(), isRed)
	d.pointAt(rack)
	d.xdotool("mousedown", "1", "mousemove_relative", "--", "-60", "0", "mousemove_relative", "--", "-60", "5", "mouseup", "1")
	d.await("the rack to break", func() bool {
		screen := d.screen().(*image.RGBA)
		return count(screen, isRed) > 20+count(screen.SubImage(image.Rectangle{Min: rack, Max: rack}.Inset(-50)), isRed)
	})
	d.xdotool("key", "ctrl+q")
	d.must(<-d.ended)
	var played, replayed struct {
		Hash       string
		Collisions int
	}
	d.must(json.Unmarshal([]byte(d.read("out")), &played))
	d.start("replay", "shot.rubble", "--headless", "--json")
	d.must(<-d.ended)
	d.must(json.Unmarshal([]byte(d.read("out")), &replayed))
	if played != replayed || played.Hash == "" || played.Collisions < 10 {
		t.Errorf("played %+v, and replayed %+v", played, replayed)
	}
}
