package output

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// filmed writes pictures as a GIF, and returns what a player shows and for how long.
func filmed(t *testing.T, rate float64, pictures ...*image.RGBA) (shown []*image.RGBA, delays []int) {
	t.Helper()
	file, screen := &File{Path: filepath.Join(t.TempDir(), "a.gif")}, image.NewRGBA(pictures[0].Rect)
	video, err := BeginVideo(file, screen.Rect.Size(), rate)
	must(t, err)
	for _, picture := range pictures {
		must(t, video.Add(picture))
	}
	must(t, video.Commit())
	data, err := os.ReadFile(file.Path)
	must(t, err)
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	must(t, err)
	for _, part := range decoded.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
		shown = append(shown, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return shown, decoded.Delay
}

func painted(paint func(x, y uint8) color.RGBA) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 128, 96))
	for y := range uint8(96) {
		for x := range uint8(128) {
			picture.SetRGBA(int(x), int(y), paint(x, y))
		}
	}
	return picture
}

func dotAt(at uint8) *image.RGBA {
	return painted(func(x, y uint8) color.RGBA {
		if x/8 == at && y/8 == at {
			return color.RGBA{255, y, 0, 255}
		}
		return color.RGBA{x, x, 40, 255}
	})
}

func TestAGIFKeepsEveryPictureAndFewColoursExactly(t *testing.T) {
	pictures := []*image.RGBA{dotAt(0), dotAt(3), dotAt(3), dotAt(11)}
	shown, _ := filmed(t, 25, pictures...)
	if !slices.EqualFunc(shown, pictures, func(a, b *image.RGBA) bool { return bytes.Equal(a.Pix, b.Pix) }) {
		t.Errorf("the %d pictures shown differ from the %d given", len(shown), len(pictures))
	}
}

func TestAGIFsPaletteSuitsItsPicture(t *testing.T) {
	picture := painted(func(x, y uint8) color.RGBA { return color.RGBA{x, y, 90, 255} })
	shown, _ := filmed(t, 25, picture)
	worst := 0.0
	for i, level := range picture.Pix {
		worst = max(worst, math.Abs(float64(level)-float64(shown[0].Pix[i])))
	}
	if worst > 6 { // 255 even tiles of this ramp are 7 levels wide
		t.Errorf("a channel is off by %g", worst)
	}
}

func TestAGIFsDelaysAddUp(t *testing.T) {
	for rate, want := range map[float64][]int{30: {3, 4, 3}, 10: {10, 10, 10}, 60: {2, 2, 2}, 0.001: {65534, 65534, 65534}} {
		if _, got := filmed(t, rate, dotAt(0), dotAt(1), dotAt(2)); !slices.Equal(got, want) {
			t.Errorf("%g a second gives %v, want %v", rate, got, want)
		}
	}
}
