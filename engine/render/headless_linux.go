//go:build cgo

package render

import (
	"errors"
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	eglPlatformSurfaceless = 0x31dd
	eglPlatformDevice      = 0x313f
	eglOpenGL              = 0x30a2
	eglMajorVersion        = 0x3098
	eglMinorVersion        = 0x30fb
	eglProfileMask         = 0x30fd
	eglCoreProfile         = 1
	eglNone                = 0x3038
)

// egl is the part of EGL that makes a context without a display. It is loaded when first needed, so
// that the program starts on machines that lack it.
type egl struct {
	display            uintptr
	getProcAddress     func(name string) unsafe.Pointer
	getPlatformDisplay func(platform uint32, native uintptr, attributes *uintptr) uintptr
	initialize         func(display uintptr, major, minor *int32) uint32
	bindAPI            func(api uint32) uint32
	createContext      func(display, config, share uintptr, attributes *int32) uintptr
	makeCurrent        func(display, draw, read, context uintptr) uint32
	destroyContext     func(display, context uintptr) uint32
	releaseThread      func() uint32
}

const eglAdvice = "on Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri"

var loadEGL = sync.OnceValues(func() (*egl, error) {
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return nil, fmt.Errorf("drawing without a window needs EGL (%s): %w", eglAdvice, err)
	}
	e := new(egl)
	if err := errors.Join(
		bind(&e.getProcAddress, library, "eglGetProcAddress"),
		bind(&e.getPlatformDisplay, library, "eglGetPlatformDisplay"),
		bind(&e.initialize, library, "eglInitialize"),
		bind(&e.bindAPI, library, "eglBindAPI"),
		bind(&e.createContext, library, "eglCreateContext"),
		bind(&e.makeCurrent, library, "eglMakeCurrent"),
		bind(&e.destroyContext, library, "eglDestroyContext"),
		bind(&e.releaseThread, library, "eglReleaseThread"),
	); err != nil {
		return nil, fmt.Errorf("drawing without a window needs EGL 1.5: %w", err)
	}
	return e, e.connect()
})

// connect opens the surfaceless platform, or else the first device that works: NVIDIA's drivers before 525 have
// only the latter.
func (e *egl) connect() error {
	opens := func(platform uint32, native uintptr) bool {
		e.display = e.getPlatformDisplay(platform, native, nil)
		return e.display != 0 && e.initialize(e.display, nil, nil) != 0
	}
	if opens(eglPlatformSurfaceless, 0) {
		return nil
	}
	for _, device := range e.devices() {
		if opens(eglPlatformDevice, device) {
			return nil
		}
	}
	return fmt.Errorf("EGL has no driver that draws without a display (%s)", eglAdvice)
}

func (e *egl) devices() []uintptr {
	address := e.getProcAddress("eglQueryDevicesEXT")
	if address == nil {
		return nil
	}
	var query func(most int32, devices *uintptr, count *int32) uint32
	purego.RegisterFunc(&query, uintptr(address))
	devices, count := make([]uintptr, 64), int32(0)
	query(int32(len(devices)), &devices[0], &count) // if it fails there are none
	return devices[:count]
}

func bind[F any](function *F, library uintptr, name string) error {
	address, err := purego.Dlsym(library, name)
	if err == nil {
		purego.RegisterFunc(function, address)
	}
	return err
}

// NewHeadless makes a context that needs no display, and a renderer in it; release destroys both.
// The calling goroutine must stay locked to its thread until then. Draw into a Target.
func NewHeadless() (renderer *Renderer, release func(), err error) {
	e, err := loadEGL()
	if err != nil {
		return nil, nil, err
	}
	return e.newRenderer()
}

func (e *egl) newRenderer() (renderer *Renderer, release func(), err error) {
	e.bindAPI(eglOpenGL)
	attributes := []int32{eglMajorVersion, 3, eglMinorVersion, 3, eglProfileMask, eglCoreProfile, eglNone}
	context := e.createContext(e.display, 0, 0, &attributes[0])
	release = func() {
		e.makeCurrent(e.display, 0, 0, 0)
		e.destroyContext(e.display, context)
		e.releaseThread()
	}
	if context == 0 || e.makeCurrent(e.display, 0, 0, context) == 0 {
		release()
		return nil, nil, fmt.Errorf("EGL cannot make an OpenGL 3.3 context (%s)", eglAdvice)
	}
	if renderer, err = New(e.getProcAddress); err != nil {
		release()
		return nil, nil, err
	}
	return renderer, release, nil
}
