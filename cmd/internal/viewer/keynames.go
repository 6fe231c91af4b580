//go:build cgo

package viewer

import (
	"strconv"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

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
