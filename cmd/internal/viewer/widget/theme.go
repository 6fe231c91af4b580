package widget

import "rubble/engine/render/canvas"

// Lengths, in points.
const (
	Gap       = 10.0 // between panels, and round them
	Padding   = 12.0 // inside a panel
	Rounding  = 6.0
	RowHeight = 24.0 // of a button or a field
)

// The styles of text.
var (
	Heading = canvas.Style{Font: canvas.Medium, Size: 15}
	Large   = canvas.Style{Font: canvas.Regular, Size: 15}
	Strong  = canvas.Style{Font: canvas.Medium, Size: 13}
	Plain   = canvas.Style{Font: canvas.Regular, Size: 13}
	Small   = canvas.Style{Font: canvas.Regular, Size: 11}
	Code    = canvas.Style{Font: canvas.Mono, Size: 13}
)

// The colours. Those that carry a meaning side by side differ in lightness too, for colour-blind eyes.
var (
	Floating = canvas.Color{R: 17, G: 21, B: 32, A: 226}
	Docked   = canvas.Color{R: 21, G: 25, B: 37, A: 255}
	Sunken   = canvas.Color{R: 11, G: 14, B: 22, A: 255}
	Band     = canvas.Color{R: 30, G: 36, B: 52, A: 255}
	Raised   = canvas.Color{R: 43, G: 52, B: 73, A: 255}
	Lit      = canvas.Color{R: 62, G: 75, B: 104, A: 255}
	Chosen   = canvas.Color{R: 36, G: 98, B: 156, A: 255}
	Rule     = canvas.Color{R: 42, G: 49, B: 67, A: 255}
	Shade    = canvas.Color{R: 4, G: 6, B: 10, A: 150}
	Bright   = canvas.Color{R: 236, G: 240, B: 246, A: 255}
	Muted    = canvas.Color{R: 164, G: 176, B: 196, A: 255}
	Accent   = canvas.Color{R: 124, G: 200, B: 255, A: 255}
	Teal     = canvas.Color{R: 94, G: 214, B: 190, A: 255}
	Violet   = canvas.Color{R: 176, G: 150, B: 240, A: 255}
	Amber    = canvas.Color{R: 255, G: 196, B: 87, A: 255}
	OnAmber  = canvas.Color{R: 40, G: 28, B: 4, A: 255}
	Alarm    = canvas.Color{R: 255, G: 112, B: 84, A: 255}
	Wine     = canvas.Color{R: 48, G: 16, B: 22, A: 255}
	Rose     = canvas.Color{R: 255, G: 150, B: 140, A: 255}
)
