//go:build cgo && linux

package viewer

import (
	"context"
	"image"
	"image/color"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/world"
)

// count returns how many pixels of a picture pass a test.
func count(picture image.Image, test func(color.RGBA) bool) (n int) {
	bounds := picture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if test(picture.(*image.RGBA).RGBAAt(x, y)) {
				n++
			}
		}
	}
	return n
}

func isGreen(c color.RGBA) bool { return c.G > 60 && c.R < c.G/3 && c.B < c.G/3 }

func is(paint color.NRGBA) func(color.RGBA) bool {
	return func(c color.RGBA) bool { return c == color.RGBA(paint) }
}

func TestOffscreenDrawsSceneAndPanelsFromAnyGoroutine(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	screen, err := NewOffscreen(640, 360)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for _, broken := range []bool{false, true} {
		group.Go(func() {
			f := frame.Frame{Camera: front, Bodies: []frame.Body{{Radius: 1, Color: world.Color{G: 255, A: 255}}}, Paused: broken}
			if broken {
				f.Error = "a.lua:1: something is wrong\n1 | x = = 1"
			}
			picture, err := screen.Picture(&f)
			if err != nil {
				t.Error(err)
				return
			}
			body, badge, message := count(picture, isGreen), count(picture, is(widget.Amber)), count(picture, is(widget.Rose))
			if body < 1000 || (badge > 0) != broken || (message > 0) != broken {
				t.Errorf("broken = %v: %d pixels of body, %d of badge, %d of error", broken, body, badge, message)
			}
		})
	}
	group.Wait()
	screen.Close()
	screen.Close()
	if _, err := screen.Picture(new(frame.Frame)); err == nil {
		t.Error("a closed Offscreen drew a picture")
	}
}

func TestImpossibleSizesAreErrors(t *testing.T) {
	for _, size := range [][2]int{{0, 10}, {10, -1}, {1 << 20, 10}} {
		if _, err := NewOffscreen(size[0], size[1]); err == nil || !strings.Contains(err.Error(), "each side") {
			t.Errorf("offscreen at %v: %v", size, err)
		}
		if _, err := Window(t.Context(), Options{Width: size[0], Height: size[1]}, nil); err == nil || !strings.Contains(err.Error(), "each side") {
			t.Errorf("window at %v: %v", size, err)
		}
	}
}

func TestMissingDisplayIsAnError(t *testing.T) {
	for display, want := range map[string]string{"": "there is no display", "not a display": `on the display "not a display"`} {
		t.Setenv("DISPLAY", display)
		_, err := Window(t.Context(), Options{Width: 100, Height: 100}, func(context.Context, *frame.Link) error {
			t.Error("the scenario ran")
			return nil
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("DISPLAY=%q: %v", display, err)
		}
	}
}
