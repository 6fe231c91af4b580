//go:build cgo

package viewer

import (
	"strconv"
	"strings"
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
		stroke := keystroke{
			code: scancode, name: keyName(key, scancode),
			modifiers: modifiersOf(mods), repeat: action == glfw.Repeat,
		}
		// In some layouts the key left of 1 is the only one for a character that the script may wait for.
		if key == glfw.KeyGraveAccent && (stroke.control || !strings.Contains(w.feed.frame.NamedKeys, stroke.name)) {
			stroke.name = consoleKey
		}
		w.keyDown(stroke)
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
	w.handle.SetCloseCallback(func(*glfw.Window) {
		w.close()
		if !w.exit.closing && w.handle.GetAttrib(glfw.Iconified) == glfw.True {
			w.handle.Restore() // to show the question
		}
	})

	w.resize(w.handle.GetSize())
	w.pointer.x, w.pointer.y = w.handle.GetCursorPos()
	w.board.Clipboard = clipboard{w.handle}
	w.handle.SetSizeCallback(func(_ *glfw.Window, width, height int) { w.resize(width, height) })
	w.handle.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.stale = true })
	w.handle.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.stale = true })
	w.handle.SetIconifyCallback(func(*glfw.Window, bool) { w.stale = true })
	w.handle.SetRefreshCallback(func(*glfw.Window) { w.exposed() })
}

// exposed draws at once if the size has changed, since Windows and macOS hold up the window's loop for the whole of a
// resize. Other damage can wait for the loop, or a queue of such events would cost a picture each.
func (w *window) exposed() {
	w.stale = true
	if width, height := w.handle.GetFramebufferSize(); width != w.layout.width || height != w.layout.height {
		w.painted = time.Time{}
		w.refresh(time.Now())
	}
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

var namedKeys = map[glfw.Key]string{
	glfw.KeySpace: "space", glfw.KeyEnter: "enter", glfw.KeyEscape: "escape", glfw.KeyTab: "tab",
	glfw.KeyBackspace: "backspace", glfw.KeyInsert: "insert", glfw.KeyDelete: "delete",
	glfw.KeyLeft: "left", glfw.KeyRight: "right", glfw.KeyUp: "up", glfw.KeyDown: "down",
	glfw.KeyHome: "home", glfw.KeyEnd: "end", glfw.KeyPageUp: "page_up", glfw.KeyPageDown: "page_down",
	glfw.KeyLeftShift: "shift", glfw.KeyRightShift: "shift",
	glfw.KeyLeftControl: "ctrl", glfw.KeyRightControl: "ctrl",
	glfw.KeyLeftAlt: "alt", glfw.KeyRightAlt: "alt",
	glfw.KeyKPEnter: "enter", glfw.KeyKPAdd: "+", glfw.KeyKPSubtract: "-", glfw.KeyKPMultiply: "*",
	glfw.KeyKPDivide: "/", glfw.KeyKPDecimal: ".", glfw.KeyKPEqual: "=",
}

// keyName returns a key's name for scripts, or "" if it has none. A character key is named for what it types
// in the user's layout. Where that is not ASCII, and for the digits, its place on a US keyboard decides, so
// that a script's keys can be reached in every layout.
func keyName(key glfw.Key, scancode int) string {
	switch {
	case namedKeys[key] != "":
		return namedKeys[key]
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return "f" + strconv.Itoa(int(key-glfw.KeyF1)+1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return strconv.Itoa(int(key - glfw.KeyKP0))
	case key >= glfw.Key0 && key <= glfw.Key9:
		return strconv.Itoa(int(key - glfw.Key0))
	case key < glfw.KeyApostrophe || key > glfw.KeyGraveAccent:
		return ""
	}
	if typed := glfw.GetKeyName(key, scancode); len(typed) == 1 {
		return strings.ToLower(typed)
	}
	return strings.ToLower(string(rune(key)))
}
