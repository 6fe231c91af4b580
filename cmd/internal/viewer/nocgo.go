//go:build !cgo

package viewer

import (
	"context"
	"errors"
	"image"

	"rubble/engine/frame"
)

var errCannotDraw = errors.New("this rubble was built without cgo, so it cannot draw: use --headless without a picture, or build it with CGO_ENABLED=1")

// Window fails: a window needs cgo.
func Window(context.Context, Options, func(ctx context.Context, link *frame.Link) error) (Report, error) {
	return Report{}, errCannotDraw
}

// Offscreen draws pictures without a display, in a build with cgo.
type Offscreen struct{}

// NewOffscreen fails: drawing needs cgo.
func NewOffscreen(_, _ int) (*Offscreen, error) { return nil, errCannotDraw }

// Picture fails: drawing needs cgo.
func (*Offscreen) Picture(*frame.Frame) (image.Image, error) { return nil, errCannotDraw }

// Remember has no trails to add to.
func (*Offscreen) Remember(*frame.Frame) {}

// Close has nothing to free.
func (*Offscreen) Close() {}
