//go:build cgo

package viewer

import "github.com/go-gl/glfw/v3.3/glfw"

// listen passes GLFW's events on to the stage.
func (w *window) listen() {
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Release {
			w.keyUp(scancode)
			return
		}
		w.keyDown(keystroke{
			code: scancode, name: keyName(key, scancode),
			control: mods&(glfw.ModControl|glfw.ModSuper) != 0, repeat: action == glfw.Repeat,
		})
	})
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, which glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		switch {
		case which > glfw.MouseButtonMiddle:
		case action == glfw.Press:
			w.buttonDown(button(which), mods&glfw.ModShift != 0)
		default:
			w.buttonUp(button(which))
		}
	})
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.pointAt(x, y) })
	w.handle.SetScrollCallback(func(_ *glfw.Window, _, notches float64) { w.scroll(notches) })
	w.handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			w.letGo()
		}
	})
	w.handle.SetCloseCallback(func(*glfw.Window) { w.closing = true })

	w.resize(w.handle.GetSize())
	w.pointAt(w.handle.GetCursorPos())
	w.handle.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.resize(width, height) })
	w.handle.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.stale = true })
	w.handle.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.stale = true })
	w.handle.SetIconifyCallback(func(*glfw.Window, bool) { w.stale = true })
	w.handle.SetRefreshCallback(func(*glfw.Window) { w.stale = true })
}
