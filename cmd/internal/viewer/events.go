//go:build cgo

package viewer

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// listen passes GLFW's events on to the controller.
func (w *window) listen() {
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Release {
			w.keyUp(scancode)
			return
		}
		w.keyDown(keystroke{
			code: scancode, name: keyName(key, scancode),
			modifiers: modifiersOf(mods), repeat: action == glfw.Repeat,
		})
	})
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, which glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		switch {
		case which > glfw.MouseButtonMiddle:
		case action == glfw.Press:
			w.buttonDown(button(which), modifiersOf(mods), time.Now())
		default:
			w.buttonUp(button(which), time.Now())
		}
	})
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.pointAt(x, y, time.Now()) })
	w.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			w.pointerLeft()
		}
	})
	w.handle.SetCharCallback(func(_ *glfw.Window, character rune) { w.typed(character) })
	w.handle.SetDropCallback(func(_ *glfw.Window, paths []string) { w.dropped(paths) })
	w.handle.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { w.scroll(notches) })
	w.handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			w.letGo()
		}
	})
	w.handle.SetCloseCallback(func(*glfw.Window) { w.closing = true })

	w.resize(w.handle.GetSize())
	w.pointer.x, w.pointer.y = w.handle.GetCursorPos()
	w.board.Clipboard = clipboard{w.handle}
	w.handle.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.resize(width, height) })
	w.handle.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.stale = true })
	w.handle.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.stale = true })
	w.handle.SetIconifyCallback(func(*glfw.Window, bool) { w.stale = true })
	w.handle.SetRefreshCallback(func(*glfw.Window) { w.stale = true })
}

// modifiersOf takes Command for Ctrl. Ctrl with Alt is how Windows reports AltGr, which types characters.
func modifiersOf(mods glfw.ModifierKey) modifiers {
	return modifiers{control: mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0, shift: mods&glfw.ModShift != 0}
}

// clipboard is the desktop's. One that holds no text, or cannot be reached, pastes nothing.
type clipboard struct{ handle *glfw.Window }

func (c clipboard) GetClipboardString() (text string) {
	if complaintOf(func() error { text = c.handle.GetClipboardString(); return nil }) != nil {
		return ""
	}
	return text
}

func (c clipboard) SetClipboardString(text string) { c.handle.SetClipboardString(text) }
