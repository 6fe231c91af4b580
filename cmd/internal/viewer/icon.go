package viewer

import (
	"image"

	"rubble/engine/render/canvas"
)

// windowClass is the name by which a desktop ties the window to bin/package/rubble.desktop.
const windowClass = "rubble"

// icons paints bin/package/rubble.svg at the sizes that desktops ask for.
func icons() (pictures []image.Image) {
	const side = 64
	for _, size := range []int{16, 32, 48, 128} {
		c := canvas.New()
		c.Begin(size, size, float64(size)/side)
		disc := func(x, y, radius float64, paint canvas.Color) {
			c.FillRounded(canvas.Rect{X: x - radius, Y: y - radius, W: 2 * radius, H: 2 * radius}, radius, paint)
		}
		c.FillRounded(c.Bounds(), 12, canvas.Color{R: 0x14, G: 0x1a, B: 0x26, A: 255})
		disc(25, 37, 16, canvas.Color{R: 0xa3, G: 0x94, B: 0x85, A: 255})
		disc(45, 22, 9, canvas.Color{R: 0xf0, G: 0x9a, B: 0x3e, A: 255})
		disc(50, 48, 5, canvas.Color{R: 0x7d, G: 0x8a, B: 0xa0, A: 255})
		picture, _ := c.Image()
		pictures = append(pictures, picture)
	}
	return pictures
}
