//go:build cgo && linux

package viewer

import (
	"image"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render"
)

func TestConsoleInOtherLayouts_NoRace(t *testing.T) {
	d := openFloater(t)
	const leftOfOne, rightOfP, altGr, typedA = "49", "34", "108", "38" // X's key codes
	for i, c := range []struct {
		layout string
		keys   []string
		typed  string
	}{
		{"es", []string{altGr + "+" + rightOfP, altGr + "+" + leftOfOne}, `[\`},
		{"ru", []string{leftOfOne, typedA}, "ёф"},
		{"de", []string{typedA}, "a"}, // after a dead key
		{"it", []string{leftOfOne}, `\`},
		{"br", []string{leftOfOne}, "'"},
	} {
		d.tool("setxkbmap", c.layout)
		d.xdotool(append([]string{"key", leftOfOne}, c.keys...)...)
		d.xdotool("key", "F12") // a key is read in the layout that holds when the window gets to it
		d.await("the keys to be read", func() bool { return d.exists("scene-00" + strconv.Itoa(i+1) + ".png") })
		d.tool("setxkbmap", "us")
		d.xdotool("key", "Home", "type", "print [=[")
		d.xdotool("key", "End", "type", "]=]")
		d.xdotool("key", "Return")
		d.awaitPrinted(c.typed)
		d.xdotool("key", "ctrl+k", "j")
		d.awaitPrinted("key j")
	}
}

func TestAScriptKeepsTheKeyLeftOfOneIfItNamesIt_NoRace(t *testing.T) {
	t.Parallel()
	d := newDesktop(t, smallScreen)
	d.save("scene.lua", `world { size = 10 } spawn { radius = 1, color = "#00ff00" }
		function on_key(key, down) if key == "\\" and down then print("heard") end end`)
	d.start("run", "scene.lua", "--size", "800x480")
	d.awaitPixels("the ball", true, isGreen)
	d.focus()
	d.tool("setxkbmap", "it")
	d.xdotool("key", "49")
	d.awaitPrinted("heard")
}

func TestWindowHasOneClassAndAnIcon_NoRace(t *testing.T) {
	d := openFloater(t)
	got := d.tool("xprop", "-id", d.focus(), "-f", "_NET_WM_ICON", "32c", " $0x$1\n", "_NET_WM_ICON", "WM_CLASS")
	if !strings.Contains(got, `"rubble", "rubble"`) || !strings.Contains(got, "16x16") {
		t.Errorf("the window's properties are\n%s", got)
	}
	entry, err := os.ReadFile("../../../bin/package/rubble.desktop")
	d.must(err)
	if !strings.Contains(string(entry), "StartupWMClass="+windowClass+"\n") {
		t.Error("the desktop entry names another class")
	}
}

func TestEscapeAsksBeforeTuningIsLost_NoRace(t *testing.T) {
	d := openFloater(t)
	d.dragSlider()
	d.xdotool("key", "Escape", "Escape", "Escape")
	var button image.Point
	d.await("the button that saves", func() bool {
		button = middleOf(d.screen().(*image.RGBA).SubImage(image.Rect(400, 240, 620, 340)), is(widget.Chosen))
		return button != image.Point{}
	})
	d.pointAt(button)
	d.xdotool("click", "1")
	d.await("rubble to end", func() bool { return len(d.ended) > 0 })
	if saved := d.read("tuned.json"); !strings.Contains(saved, "pull = 50") || d.exists("tuned.json.unsaved-1") {
		t.Errorf("saved %q, and said %q", saved, d.read("err"))
	}
}

// The window's loop never runs here, as during a resize on Windows and macOS.
func TestResizeIsDrawnFromTheCallback_NoRace(t *testing.T) {
	runtime.LockOSThread()
	d := newDesktop(t, smallScreen)
	t.Setenv("DISPLAY", strings.TrimPrefix(d.display, "DISPLAY="))
	handle, err := openWindow(Options{Title: "Rubble", Width: 300, Height: 200})
	d.must(err)
	defer glfw.Terminate()
	renderer, err := render.New(glfw.GetProcAddress)
	d.must(err)
	w := &window{controller: newController(frame.NewLink(func() {}), time.Now()), handle: handle, renderer: renderer}
	w.spacing = time.Hour
	w.listen()
	d.save("out", "")
	d.save("err", "")
	window := d.focus()
	for _, width := range []int{400, 500, 600} {
		d.xdotool("windowsize", window, strconv.Itoa(width), "200")
		d.await("the toolbar to grow", func() bool {
			glfw.PollEvents()
			return is(widget.Docked)(d.screen().(*image.RGBA).RGBAAt(width-102, 1)) // the driver is one size behind
		})
	}
}
