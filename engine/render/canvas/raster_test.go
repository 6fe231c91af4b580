package canvas

import (
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"
)

func TestRasterPaintsInsideItsPatchesAndStartsClear(t *testing.T) {
	c := New()
	c.Begin(200, 100, 2)
	c.FillRounded(Rect{X: 5, Y: 5, W: 30, H: 20}, 6, white)
	c.Fill(Rect{X: 30, Y: 10, W: 10, H: 5}, Color{R: 255, A: 128})
	c.Clip(Rect{X: 50, W: 40, H: 50}, func() { c.Line(Point{Y: 40.25}, Point{X: 1e9, Y: 40.25}, 0.5, white) })
	c.Text(Point{X: 90}, "past the edge", mono, white)
	c.DryRun(func() { c.Fill(c.Bounds(), white) })
	picture, patches := c.Image()
	for at, want := range map[image.Point]color.RGBA{
		{10, 10}: {}, {30, 10}: color.RGBA(white), {65, 25}: {255, 126, 126, 255}, {75, 25}: {128, 0, 0, 128},
		{99, 80}: {}, {100, 80}: color.RGBA(white), {100, 81}: {}, {180, 80}: {},
	} {
		// On arm64, which fuses products, an edge may round the other way.
		alike := func(a, b uint8) bool { return a == b || runtime.GOARCH == "arm64" && max(a, b)-min(a, b) == 1 }
		got := picture.RGBAAt(at.X, at.Y)
		if !alike(got.R, want.R) || !alike(got.G, want.G) || !alike(got.B, want.B) || !alike(got.A, want.A) {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
	for i := range 200 * 100 {
		at := image.Pt(i%200, i/200)
		holding := len(slices.DeleteFunc(slices.Clone(patches), func(patch image.Rectangle) bool { return !at.In(patch) }))
		if holding > 1 || holding == 0 && picture.Pix[4*i+3] > 0 {
			t.Fatalf("%v lies in %d patches", at, holding)
		}
	}
	c.Begin(200, 100, 2)
	picture, patches = c.Image()
	if len(patches) > 0 || slices.Max(picture.Pix) > 0 {
		t.Error("the last picture shows in the next")
	}
}
