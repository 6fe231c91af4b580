//go:build cgo

package viewer

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// largestWindow is the longest side, in pixels, that every driver can draw.
const largestWindow = 16320

// Desktops take window calls only from the thread that the process started on.
func init() { runtime.LockOSThread() }

// openWindow starts GLFW and opens a window whose context is current. If it succeeds, call glfw.Terminate.
func openWindow(options Options) (*glfw.Window, error) {
	if min(options.Width, options.Height) < 1 || max(options.Width, options.Height) > largestWindow {
		return nil, fmt.Errorf("cannot open a window of %dx%d: each side must be from 1 to %d pixels", options.Width, options.Height, largestWindow)
	}
	if !HasDisplay() {
		return nil, errors.New("cannot open a window: there is no display (DISPLAY is not set); use --headless")
	}
	if err := complaintOf(glfw.Init); err != nil {
		return nil, fmt.Errorf("cannot open a window on the display %q; use --headless: %w", os.Getenv("DISPLAY"), err)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.AlphaBits, 0)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHintString(glfw.X11ClassName, windowClass)
	glfw.WindowHintString(glfw.X11InstanceName, windowClass)
	var handle *glfw.Window
	err := complaintOf(func() (err error) {
		handle, err = glfw.CreateWindow(options.Width, options.Height, options.Title, nil, nil)
		if err == nil && handle == nil {
			err = errors.New("the desktop refused it")
		}
		return err
	})
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("cannot open a window with OpenGL 3.3 (on Debian, install libgl1 and libgl1-mesa-dri): %w", err)
	}
	handle.SetIcon(icons())
	handle.MakeContextCurrent()
	glfw.SwapInterval(1)
	return handle, nil
}

// complaintOf calls into GLFW, whose binding logs a platform's error and then panics at the next call.
// It returns that error instead.
func complaintOf(call func() error) (err error) {
	var logged strings.Builder
	writer, flags := log.Writer(), log.Flags()
	log.SetOutput(&logged)
	log.SetFlags(0)
	defer func() {
		log.SetOutput(writer)
		log.SetFlags(flags)
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
		if first, _, _ := strings.Cut(logged.String(), "\n"); err != nil && first != "" {
			err = errors.New(strings.TrimPrefix(first, "PlatformError: "))
		}
	}()
	if err := call(); err != nil {
		return err
	}
	glfw.GetTime() // panics unless GLFW is running
	return nil
}

// pictureSpacing is a little under the monitor's period. Where a swap does not wait for the monitor, it stops
// a fast scenario or mouse from having pictures drawn that nobody sees.
func pictureSpacing() time.Duration {
	rate := 60
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			rate = max(rate, mode.RefreshRate)
		}
	}
	return time.Second / time.Duration(rate) * 3 / 4
}
