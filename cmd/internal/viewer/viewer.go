// Package viewer shows frames: in a window that takes input, or as pictures without a display.
//
// Only the window's loop, its events, painting and the offscreen thread touch GLFW or GL. What the window
// knows and does is in a controller and its parts, which are plain Go. Without cgo the package builds, and says that
// it cannot draw.
package viewer

import (
	"image"
	"os"
	"runtime"
)

// Options describes a window.
type Options struct {
	Title         string
	Width, Height int
	RecentStore   string // the file that lists recent scenarios, or "" for none
	KeepLast      bool   // draw the last frame into Report.Last, at Width by Height
}

// Report is what a window leaves behind.
type Report struct {
	DrawMs []float64   // from one picture of a running scenario to the next; the latest, if there were very many
	Last   image.Image // nil unless it was asked for and a frame came
}

// HasDisplay reports whether there is a desktop to open a window on.
func HasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != ""
}
