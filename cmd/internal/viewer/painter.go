//go:build cgo

package viewer

import (
	"rubble/cmd/internal/viewer/panels"
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render"
)

// painter draws the scene and its panels. Windows and offscreen pictures share it, so they look alike.
type painter struct {
	renderer *render.Renderer
	overlay  *render.Overlay
}

func newPainter(renderer *render.Renderer) (*painter, error) {
	overlay, err := render.NewOverlay()
	return &painter{renderer: renderer, overlay: overlay}, err
}

// load keeps the panels as a board has just painted them.
func (p *painter) load(board *panels.Board) {
	picture, patches := board.Image()
	p.overlay.Load(picture, patches, board.Pixels(board.Scene))
}

// paint draws the scene in the room that a board has left, and the panels as they were last loaded.
func (p *painter) paint(board *panels.Board, f *frame.Frame, eye camera.Camera) {
	place, whole := board.Pixels(board.Scene), board.Pixels(board.Bounds())
	p.renderer.Draw(render.Scene{
		Frame: f, Camera: viewport{eye, board.Scene}.widened(), Scale: board.Scale(),
		Width: place.Dx(), Height: place.Dy(), Left: place.Min.X, Bottom: whole.Max.Y - place.Max.Y,
	})
	p.overlay.Draw()
}

// still draws a whole picture. One larger than 1280x720 is laid out like one of that size.
func (p *painter) still(board *panels.Board, content panels.Content, eye camera.Camera, width, height int) {
	content.Legend = p.renderer.Legend(content.Frame)
	board.Begin(width, height, max(1, min(float64(width)/1280, float64(height)/720)))
	board.Lay(content, widget.Event{})
	p.load(board)
	p.paint(board, content.Frame, eye)
}
