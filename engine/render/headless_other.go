//go:build cgo && !linux

package render

import "errors"

// NewHeadless fails: only Linux has EGL's surfaceless platform.
func NewHeadless() (renderer *Renderer, release func(), err error) {
	return nil, nil, errors.New("drawing without a window works only on Linux; run with a window instead")
}
