package viewer

import "rubble/engine/render/canvas"

// Lengths, in points.
const (
	gap      = 12.0 // between panels, and round them
	padding  = 12.0 // inside a panel
	rounding = 7.0
)

var (
	headingText = canvas.Style{Font: canvas.Medium, Size: 15}
	hudText     = canvas.Style{Font: canvas.Regular, Size: 15}
	plainText   = canvas.Style{Font: canvas.Regular, Size: 13}
	codeText    = canvas.Style{Font: canvas.Mono, Size: 14}
)

var (
	panel      = canvas.Color{R: 17, G: 21, B: 32, A: 222}
	solidPanel = canvas.Color{R: 17, G: 21, B: 32, A: 255}
	rule       = canvas.Color{R: 150, G: 170, B: 210, A: 44}
	bright     = canvas.Color{R: 236, G: 240, B: 246, A: 255}
	muted      = canvas.Color{R: 156, G: 168, B: 188, A: 255}
	accent     = canvas.Color{R: 124, G: 200, B: 255, A: 255}
	amber      = canvas.Color{R: 255, G: 196, B: 87, A: 255}
	onAmber    = canvas.Color{R: 40, G: 28, B: 4, A: 255}
	errorPanel = canvas.Color{R: 48, G: 16, B: 22, A: 246}
	errorText  = canvas.Color{R: 255, G: 150, B: 140, A: 255}
)
