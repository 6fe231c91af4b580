// Package render draws frames with OpenGL 3.3, into a window's context or one without a display.
//
// It is tuned for software rendering, where triangles and pixels both cost CPU time. A picture is the sky,
// then the bodies that pass the visibility test, in one draw call for each level of detail, then 2D canvases.
// Everything that touches GL needs cgo and belongs to the thread whose context is current.
package render
