package canvas

import (
	"image"
	"slices"
	"testing"
)

var (
	white = Color{R: 255, G: 255, B: 255, A: 255}
	mono  = Style{Font: Mono, Size: 10}
)

func begun(scale float64) *Canvas {
	c := New()
	c.Begin(400, 300, scale)
	return c
}

// inked returns the least rectangle that holds all that was painted.
func inked(c *Canvas) (box image.Rectangle) {
	picture, _ := c.Image()
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y).A > 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestClipsNestAndEnd(t *testing.T) {
	c := begun(2)
	c.Clip(Rect{X: 10, Y: 10, W: 20, H: 20}, func() {
		c.Clip(Rect{X: 20, W: 100, H: 100}, func() { c.Fill(c.Bounds(), white) })
	})
	if got, want := inked(c), image.Rect(40, 20, 60, 60); got != want {
		t.Errorf("within both clips: got %v, want %v", got, want)
	}
	c.Fill(Rect{W: 1, H: 1}, white)
	if got, want := inked(c), image.Rect(0, 0, 60, 60); got != want {
		t.Errorf("after them: got %v, want %v", got, want)
	}
}

func TestLettersLieOnWholePixelsAtTheirOwnSize(t *testing.T) {
	c, style := New(), Style{Size: 20}
	for _, scale := range []float64{1, 1.25, 3} {
		c.Begin(400, 300, scale)
		c.Text(Point{X: 0.3, Y: 0.7}, "H", style, white)
		box, mask := inked(c), c.face(style).glyph('H').mask
		if box.Size() != mask.Size() || int(float64(box.Dy())/scale/2+0.25) != 7 {
			t.Errorf("at scale %v an H covers %v, and its mask %v", scale, box, mask)
		}
	}
}

func TestEveryLetterHasAShapeOfItsOwn(t *testing.T) {
	c := begun(2)
	for _, font := range []Font{Regular, Medium, Mono} {
		seen := map[string]rune{}
		for _, letter := range "\U0010fffdeéěñőßΩλάЖяїё×…" { // the first is one that the fonts lack
			mask := c.face(Style{Font: font, Size: 14}).glyph(letter).mask
			var ink []byte
			for y := mask.Min.Y; y < mask.Max.Y; y++ {
				ink = append(ink, c.atlas.image.Pix[y*atlasWidth:][mask.Min.X:mask.Max.X]...)
			}
			if other, twice := seen[string(ink)]; twice || len(ink) == 0 || slices.Max(ink) == 0 {
				t.Errorf("in font %d, %q is blank or looks like %q", font, letter, other)
			}
			seen[string(ink)] = letter
		}
	}
	if apart, joined := c.Width("e\u0301", mono), c.Width("é", mono); apart != joined {
		t.Errorf("a letter and its accent are %v wide, want %v", apart, joined)
	}
}

func TestWrapAndShorten(t *testing.T) {
	c := begun(1)
	five := c.Width("12345", mono)
	for text, want := range map[string][]string{
		"":              nil,
		"ab cd ef":      {"ab cd", "ef"},
		"жжжжжжж":       {"жжжжж", "жж"},
		"a\r\n\n\tb":    {"a", "", "    b"},
		"a\nb\nc\nd\ne": {"a", "b", "…"},
	} {
		if got := c.Wrap(text, mono, five, 3); !slices.Equal(got, want) {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
	if whole, cut := c.Shorten("12345", mono, five), c.Shorten("123456", mono, five); whole != "12345" || cut != "1234…" {
		t.Errorf("shortened to %q and %q", whole, cut)
	}
}

func TestFullAtlasStartsAfresh(t *testing.T) {
	c, huge := begun(1), Style{Size: 700}
	for letter := '!'; letter < 'ÿ'; letter++ {
		c.Width(string(letter), huge)
	}
	if masks := c.atlas.image; masks.Rect.Dy() != atlasHeight {
		t.Fatalf("the atlas has %d rows, want it full at %d", masks.Rect.Dy(), atlasHeight)
	}
	c.Begin(400, 300, 1)
	if c.face(huge).glyph('þ').mask.Empty() {
		t.Error("a letter that found no room in one picture found none in the next")
	}
}
