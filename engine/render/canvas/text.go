package canvas

import (
	"image"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Style is a font at a size in points.
type Style struct {
	Font Font
	Size float64
}

// LineHeight returns the distance from one line to the next.
func (s Style) LineHeight() float64 { return 1.45 * s.Size }

// Text paints one line whose top left corner is at a point.
func (c *Canvas) Text(at Point, text string, style Style, paint Color) {
	if !c.Shows(Rect{X: at.X, Y: at.Y, W: c.Bounds().W, H: style.LineHeight()}) {
		return
	}
	face := c.face(style)
	pen := image.Pt(c.snap(at.X), c.snap(at.Y+1.08*style.Size))
	for _, character := range composed(text) {
		if pen.X >= c.clip.Max.X {
			return
		}
		glyph := face.glyph(character)
		c.stamp(glyph.box.Add(pen), glyph.mask, paint)
		pen.X += glyph.advance
	}
}

// Width returns how wide Text would paint a line.
func (c *Canvas) Width(text string, style Style) float64 {
	face, pixels := c.face(style), 0
	for _, character := range composed(text) {
		pixels += face.glyph(character).advance
	}
	return float64(pixels) / c.scale
}

// Shorten returns a line as it is if it fits a width, and otherwise its beginning and an ellipsis.
func (c *Canvas) Shorten(text string, style Style, width float64) string {
	text = composed(text)
	if text == "" || c.Width(text, style) <= width {
		return text
	}
	return text[:c.face(style).fit(text, c.snap(width-c.Width("…", style)))] + "…"
}

// Wrap breaks text into lines that fit a width: at newlines, else at spaces, else anywhere.
// If that takes more than most lines, the last one is an ellipsis.
func (c *Canvas) Wrap(text string, style Style, width float64, most int) []string {
	var lines []string
	for paragraph := range strings.Lines(text) {
		rest := composed(strings.ReplaceAll(strings.TrimRight(paragraph, "\r\n"), "\t", "    "))
		for more := true; more; more = rest != "" {
			if len(lines) >= most {
				return append(lines[:max(most-1, 0)], "…")
			}
			end := c.face(style).fit(rest, c.snap(width))
			lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
		}
	}
	return lines
}

// fit returns how many bytes of text go on a line of so many pixels: at least one character.
func (f *face) fit(text string, pixels int) int {
	lastSpace := 0
	for i, character := range text {
		if character == ' ' {
			lastSpace = i
		}
		pixels -= f.glyph(character).advance
		if pixels < 0 && i > 0 {
			if lastSpace > 0 {
				return lastSpace
			}
			return i
		}
	}
	return len(text)
}

// composed joins letters and their accents, since the fonts have no separate accents.
func composed(text string) string { return norm.NFC.String(text) }
