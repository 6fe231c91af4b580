package viewer

import (
	"slices"
	"strconv"
	"strings"

	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
)

// shortcut is what some keys do. One without keys is only listed, and one without a label is not listed.
type shortcut struct {
	keys, label, help string // keys are separated by spaces
	repeats           bool
	yields            bool // to a script whose on_key may wait for the key
	do                action
}

type action func(*controller)

func sending(command frame.Command) action { return func(c *controller) { c.send(command) } }

func showing(dialog panels.Dialog) action {
	return func(c *controller) { c.board.Dialogs.Toggle(dialog) }
}

func hastening(factor float64) action {
	return func(c *controller) { c.board.Hasten(c.feed.frame, factor) }
}

func magnifying(steps int) action { return func(c *controller) { c.layout.magnify(steps) } }

var shortcuts = []struct {
	title string
	rows  []shortcut
}{
	{"The run", []shortcut{
		{keys: "space ctrl+p", label: "Space, Ctrl+P", help: "Pause or resume", do: sending(frame.TogglePause{})},
		{keys: ".", label: "Period, comma", help: "Run one frame, go back one", repeats: true, do: sending(frame.StepOnce{})},
		{keys: ",", repeats: true, yields: true, do: sending(frame.SeekFrame{By: -1})},
		{keys: "f9", label: "F9, F10", help: "Slower, faster", do: hastening(0.5)},
		{keys: "f10", do: hastening(2)},
		{keys: "ctrl+r", label: "Ctrl+R", help: "Restart", do: sending(frame.Restart{})},
		{keys: "ctrl+s", label: "Ctrl+S", help: "Save the tuned values", do: sending(frame.SaveParams{})},
		{keys: "ctrl+t", label: "Ctrl+T, Ctrl+L", help: "Take a checkpoint, load it", do: sending(frame.SaveCheckpoint{})},
		{keys: "ctrl+l", do: sending(frame.LoadCheckpoint{})},
		{keys: "f2 ctrl+o", label: "F2, Ctrl+O", help: "Open a scenario or a lesson", do: showing(panels.Picker)},
	}},
	{"The scene", []shortcut{
		{label: "Drag", help: "Orbit; in a flat world, pan"},
		{label: "Right drag", help: "Pan; so does Shift and drag"},
		{label: "Scroll", help: "Zoom"},
		{label: "Click", help: "Inspect a body, and call on_click"},
		{label: "Drag a body", help: "Throw the selected one; any, with Ctrl"},
		{label: "Double click", help: "Follow a body"},
		{keys: "ctrl+f", label: "Ctrl+F", help: "Follow the selected body, or stop", do: (*controller).toggleFollowing},
		{keys: "f4", label: "F4", help: "Fly with W A S D Q E; Shift is faster", do: func(c *controller) { c.flight.toggle() }},
		{keys: "home", label: "Home", help: "Go back to the scenario's view", do: func(c *controller) { c.moveCamera(c.rig.scripted) }},
	}},
	{"The threads", []shortcut{
		{keys: "f3", label: "F3", help: "Show or hide the timeline", do: func(c *controller) { c.board.ToggleDock(panels.Timeline) }},
		{keys: "f8", label: "F8", help: "Freeze it; scroll over it to zoom", do: func(c *controller) { c.board.ToggleFrozen() }},
		{keys: "f11", label: "F11", help: "Show or hide the stepping view", do: func(c *controller) { c.board.ToggleDock(panels.Steps) }},
		{label: "Ctrl+1 to 9", help: "Step the thread of that number there"},
		{keys: "ctrl+,", label: "Ctrl and , or .", help: "Go back a step, or forward", repeats: true, do: sending(frame.SeekStep{By: -1})},
		{keys: "ctrl+.", repeats: true, do: sending(frame.SeekStep{By: 1})},
		{keys: "f5", label: "F5", help: "Step the collision worker by hand", repeats: true, do: sending(frame.AdvanceWorker{Worker: "collisions"})},
		{keys: "f6", label: "F6", help: "Step the movement worker by hand", repeats: true, do: sending(frame.AdvanceWorker{Worker: "movement"})},
		{keys: "f7", label: "F7", help: "Release both", do: func(c *controller) { panels.ReleaseWorkers(c.send) }},
	}},
	{"The window", []shortcut{
		{keys: "` ctrl+` ctrl+k", label: "`, Ctrl+K", help: "Show or hide the console; ` is the key left of 1", do: (*controller).toggleConsole},
		{keys: "ctrl+b", label: "Ctrl+B", help: "Show or hide the sidebar", do: func(c *controller) { c.board.ToggleSidebar() }},
		{keys: "tab", label: "Tab", help: "Hide or show all the panels", do: func(c *controller) { c.board.Bare = !c.board.Bare }},
		{keys: "ctrl+= ctrl++", label: "Ctrl and + or −", help: "Larger or smaller panels", do: magnifying(1)},
		{keys: "ctrl+-", do: magnifying(-1)},
		{keys: "ctrl+0", do: func(c *controller) { c.layout.magnified = 0 }},
		{keys: "f12", label: "F12", help: "Save a screenshot", do: func(c *controller) { c.shooting = true }},
		{keys: "f1", label: "F1", help: "Show or hide this list", do: showing(panels.Help)},
		{keys: "escape", label: "Esc", help: "Leave a field, a list, a large plot, flying or a body; or else close the window", do: (*controller).escape},
		{keys: "ctrl+q", label: "Ctrl+Q", help: "Close the window", do: (*controller).close},
	}},
}

func keyGroups() (groups []panels.KeyGroup) {
	for _, group := range shortcuts {
		listed := panels.KeyGroup{Title: group.title}
		for _, row := range group.rows {
			if row.label != "" {
				listed.Rows = append(listed.Rows, [2]string{row.label, row.help})
			}
		}
		groups = append(groups, listed)
	}
	return groups
}

// answer does what a key does, and reports whether it is a shortcut.
func (c *controller) answer(key keystroke) bool {
	if digit, err := strconv.Atoi(key.name); key.control && err == nil && digit > 0 {
		panels.StepNumbered(c.send, &c.feed.frame.Stepping, digit)
		return true
	}
	for _, group := range shortcuts {
		for _, row := range group.rows {
			if !slices.Contains(strings.Fields(row.keys), key.chord()) || row.yields && strings.Contains(c.feed.frame.NamedKeys, key.name) {
				continue
			}
			if row.repeats || !key.repeat {
				row.do(c)
			}
			return true
		}
	}
	return false
}

func (c *controller) toggleFollowing() { c.send(c.feed.choice.toggleFollowing()) }

func (c *controller) toggleConsole() { c.board.ToggleDock(panels.Console) }

func (c *controller) escape() {
	switch {
	case c.board.Dialogs.Close(), c.board.CloseExplanation(), c.board.ShrinkChart():
	case c.flight.on:
		c.flight.toggle()
	case c.feed.choice.selected != 0:
		c.send(frame.Select{})
	default:
		c.close()
	}
}
