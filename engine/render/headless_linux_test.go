//go:build cgo

package render

import (
	"testing"

	"rubble/engine/frame"
)

func TestDeviceDrawsWhereTheSurfacelessPlatformIsMissing(t *testing.T) {
	driver, err := loadEGL()
	if err != nil {
		t.Fatal(err)
	}
	old := *driver
	old.getPlatformDisplay = func(platform uint32, native uintptr, attributes *uintptr) uintptr {
		if platform == eglPlatformSurfaceless {
			return 0
		}
		return driver.getPlatformDisplay(platform, native, attributes)
	}
	if err := old.connect(); err != nil || old.display == driver.display {
		t.Fatalf("the display is %#x, and the surfaceless one %#x: %v", old.display, driver.display, err)
	}
	picture := newFixtureFrom(t, old.newRenderer, width, height).picture(frame.Spheres, painted(ball(0, 0, -100, 40), green))
	if got := greenAt(picture, width/2); got < 60 {
		t.Errorf("the green ball is %d greener than red", got)
	}

	old.initialize = func(uintptr, *int32, *int32) uint32 { return 0 }
	if old.connect() == nil {
		t.Error("a driver with no working device gave no error")
	}
}
