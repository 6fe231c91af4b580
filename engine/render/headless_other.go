//go:build cgo && !linux

package render

import "errors"

// NewHeadless fails: only Linux has EGL's surfaceless platform.
func NewHeadless() (renderer *Renderer, release func(), err error) {
	return nil, nil, errors.New("a video, or a screenshot without a window, can be drawn only on Linux")
}
