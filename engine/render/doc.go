// Package render draws frames with OpenGL 3.3, into a window's context or one without a display.
//
// A picture is the sky, then the bodies that pass the visibility test, in one draw call for each level of detail,
// then marks (lines and flashes). An Overlay lays 2D drawing over it. Where the driver has no GPU, the software
// rasteriser in package raster paints the small bodies and the marks instead.
// Everything that touches GL needs cgo and belongs to the thread whose context is current.
package render
