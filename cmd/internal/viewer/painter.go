//go:build cgo

package viewer

import (
	"rubble/engine/render"
	"rubble/engine/render/canvas"
)

// painter draws the scene and what lies over it. Windows and offscreen pictures share it, so they look alike.
type painter struct {
	renderer *render.Renderer
	overlay  *canvas.Canvas
}

func newPainter(renderer *render.Renderer) *painter {
	return &painter{renderer: renderer, overlay: canvas.New()}
}

func (p *painter) paint(s *sight, width, height int, scale float64) {
	p.overlay.Begin(width, height, scale)
	drawOverlay(p.overlay, s)
	p.renderer.Draw(render.Scene{Frame: s.frame, Camera: s.camera, Overlay: p.overlay, Width: width, Height: height, Scale: scale})
}

// pictureScale lays out a picture larger than 1280x720 like one of that size.
func pictureScale(width, height int) float64 {
	return max(1, min(float64(width)/1280, float64(height)/720))
}
