//go:build cgo

package viewer

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
	"rubble/engine/render"
)

// window joins a controller to GLFW. It belongs to the main thread.
type window struct {
	*controller
	handle   *glfw.Window
	renderer *render.Renderer
	spacing  time.Duration // the least time from one picture to the next
	painted  time.Time     // when the last picture was begun
	opened   int           // the Frame.Opened that the title bar names
}

// Window opens a window and shows what run publishes on the link. Call it on the main goroutine.
//
// run starts on a goroutine of its own once the GL context exists. Closing the window cancels run's context
// and waits for it; when run returns, the window closes. The error is run's, if the window could open.
func Window(ctx context.Context, options Options, run func(ctx context.Context, link *frame.Link) error) (Report, error) {
	handle, err := openWindow(options)
	if err != nil {
		return Report{}, err
	}
	defer glfw.Terminate()
	renderer, err := render.New(glfw.GetProcAddress)
	if err != nil {
		return Report{}, err
	}
	link := frame.NewLink(glfw.PostEmptyEvent)
	w := &window{controller: newController(link, time.Now()), handle: handle, renderer: renderer, spacing: pictureSpacing()}
	w.recent.store = options.RecentStore
	w.listen()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ended, woken := make(chan error, 1), make(chan struct{})
	go func() {
		defer close(woken)
		ended <- run(ctx, link)
		glfw.PostEmptyEvent()
	}()
	for len(ended) == 0 && !w.exit.closing {
		w.wait(w.refresh(time.Now()))
	}
	handle.Hide() // at once, however long the scenario takes to finish
	cancel()
	<-woken

	w.update(time.Now())
	report := Report{DrawMs: w.feed.meter.intervals}
	if options.KeepLast && w.feed.started {
		report.Last, err = w.still(options.Width, options.Height)
	}
	return report, errors.Join(<-ended, err)
}

// refresh draws a picture if it would differ from the last. It returns how long the window may sleep if
// no event comes.
func (w *window) refresh(now time.Time) time.Duration {
	width, height := w.handle.GetFramebufferSize()
	hidden := w.handle.GetAttrib(glfw.Iconified) == glfw.True || w.handle.GetAttrib(glfw.Visible) == glfw.False
	if hidden || width <= 0 || height <= 0 {
		w.feed.meter.rest()
		return forever // and no frame is taken, so the scenario builds none
	}
	if early := w.spacing - now.Sub(w.painted); early > 0 {
		return early
	}
	sleep := w.update(now)
	if w.feed.frame.Opened != w.opened {
		w.opened = w.feed.frame.Opened
		w.handle.SetTitle("Rubble: " + w.feed.frame.Title)
	}
	resized := width != w.layout.width || height != w.layout.height
	scale, _ := w.handle.GetContentScale()
	w.fit(surface{width, height, panelScale(width, height, float64(scale), w.layout.magnified)})
	due, wake := w.panelsDue(now)
	if due {
		w.layPanels(now, w.renderer.Legend(w.feed.frame))
		loadPanels(w.renderer, w.board)
	}
	if w.stale {
		w.stale, w.painted = false, now
		paint(w.renderer, w.board, w.feed.frame, w.rig.camera)
		if w.shooting {
			w.saveScreenshot(render.ReadPixels(width, height))
			sleep = 0
		}
		w.handle.SwapBuffers()
	}
	if resized { // Mesa's software driver takes up a new size only at a swap, so that picture was cut to the old one
		w.stale, sleep = true, 0
	}
	return min(sleep, wake)
}

func (w *window) wait(longest time.Duration) {
	if longest == forever {
		glfw.WaitEvents()
	} else {
		glfw.WaitEventsTimeout(max(longest, time.Millisecond).Seconds())
	}
}

// still draws what the window shows, at a size of its own and with the read-only panels.
func (w *window) still(width, height int) (image.Image, error) {
	target, err := render.NewTarget(width, height)
	if err != nil {
		return nil, err
	}
	defer target.Close()
	content := panels.Content{Frame: w.feed.frame, Timings: &w.feed.meter.shown}
	paintStill(w.renderer, panels.NewReadOnly(), content, w.rig.camera, width, height)
	return target.Read()
}
