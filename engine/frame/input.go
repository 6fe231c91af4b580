package frame

// Drags is the word among Input.Taken that stands for drags with the left button.
const Drags = "drag"

// NamedKeys are the names of the keys that type no character. Every other key is named for its character.
var NamedKeys = []string{
	"space", "enter", "escape", "tab", "backspace", "insert", "delete", "left", "right", "up", "down",
	"home", "end", "page_up", "page_down", "shift", "ctrl", "alt",
	"f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
}

// Input is what a script wants of the window.
type Input struct {
	Taken   []string // keys, and Drags, that go to the script in the window's place; never changed once made
	Pointer bool     // it has asked where the pointer is, so the window sends Pointer
}

// The phases of a ScriptDrag.
const (
	DragStart = "start"
	DragMove  = "move"
	DragEnd   = "end"
)
