//go:build cgo

package viewer

import (
	"rubble/cmd/internal/viewer/panels"
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render"
)

// loadPanels keeps the panels as a board has just painted them.
func loadPanels(renderer *render.Renderer, board *panels.Board) {
	picture, patches := board.Image()
	renderer.Overlay.Load(picture, patches, board.Pixels(board.Scene))
}

// paint draws the scene in the room that a board has left, and the panels as they were last loaded.
// Windows and offscreen pictures share it, so they look alike.
func paint(renderer *render.Renderer, board *panels.Board, f *frame.Frame, eye camera.Camera) {
	whole := board.Pixels(board.Bounds())
	for i, pane := range board.Panes {
		place := board.Pixels(pane)
		renderer.ForRun(i).Draw(render.Scene{
			Frame: f.Run(i), Camera: viewport{eye, pane}.widened(), Scale: board.Scale(), NoGhosts: board.HidesGhosts(),
			Width: place.Dx(), Height: place.Dy(), Left: place.Min.X, Bottom: whole.Max.Y - place.Max.Y,
		})
	}
	renderer.Overlay.Draw()
}

// paintStill draws a whole picture. One larger than 1280x720 is laid out like one of that size.
func paintStill(renderer *render.Renderer, board *panels.Board, c panels.Content, eye camera.Camera, width, height int) {
	c.Legend = renderer.Legend(c.Frame)
	board.Begin(width, height, max(1, min(float64(width)/1280, float64(height)/720)))
	board.Lay(c, widget.Event{})
	loadPanels(renderer, board)
	paint(renderer, board, c.Frame, eye)
}
