//go:build cgo

package viewer

import (
	"errors"
	"image"
	"runtime"
	"sync"

	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
	"rubble/engine/render"
)

// Offscreen draws what a window would show, without a display. It keeps a GL thread of its own, so every
// method is safe to call concurrently.
type Offscreen struct {
	mu       sync.Mutex
	frames   chan *frame.Frame // nil once closed
	pictures chan drawn
	renderer *render.Renderer // for what does not touch GL
}

type drawn struct {
	picture image.Image
	err     error
}

// NewOffscreen starts drawing pictures of a size in pixels.
func NewOffscreen(width, height int) (*Offscreen, error) {
	frames, pictures, ready := make(chan *frame.Frame), make(chan drawn), make(chan error)
	o := &Offscreen{frames: frames, pictures: pictures}
	go func() {
		runtime.LockOSThread() // never unlocked: the thread ends with its context
		defer close(pictures)
		renderer, release, err := render.NewHeadless()
		if err != nil {
			ready <- err
			return
		}
		defer release()
		o.renderer = renderer
		target, err := render.NewTarget(width, height) // it goes with the context
		ready <- err
		if err != nil {
			return
		}
		board := panels.NewReadOnly()
		for f := range frames {
			paintStill(renderer, board, panels.Content{Frame: f}, f.Camera, width, height)
			picture, err := target.Read()
			pictures <- drawn{picture, err}
		}
	}()
	if err := <-ready; err != nil {
		<-pictures
		return nil, err
	}
	return o, nil
}

// Picture draws a frame through its own camera. The picture is the caller's to keep.
func (o *Offscreen) Picture(f *frame.Frame) (image.Image, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.frames == nil {
		return nil, errors.New("cannot draw a picture: the offscreen view is closed")
	}
	o.frames <- f
	result := <-o.pictures
	return result.picture, result.err
}

// Remember adds a frame that will not be drawn to the trails of those that will.
func (o *Offscreen) Remember(f *frame.Frame) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.renderer.Remember(f)
}

// Close ends the GL thread. It is harmless twice.
func (o *Offscreen) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.frames != nil {
		close(o.frames)
		o.frames = nil
		<-o.pictures
	}
}
