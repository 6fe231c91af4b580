package viewer

import (
	"rubble/cmd/internal/viewer/panels"
	"rubble/engine/frame"
)

// shortcut is a key that the window answers, or without one a row that only the list of keys has.
type shortcut struct {
	key, label, help string
	repeats          bool
	do               action
}

type action func(*controller)

func sending(command frame.Command) action { return func(c *controller) { c.Send(command) } }

func showing(dialog panels.Dialog) action {
	return func(c *controller) { c.board.Dialogs.Toggle(dialog) }
}

func hastening(factor float64) action {
	return func(c *controller) { c.Send(panels.Hasten(c.feed.frame, factor)) }
}

func magnifying(steps int) action { return func(c *controller) { c.layout.magnify(steps) } }

var shortcuts = []struct {
	title string
	rows  []shortcut
}{
	{"The run", []shortcut{
		{key: "space", label: "Space", help: "Pause or resume", do: sending(frame.TogglePause{})},
		{key: ".", label: "Period (.)", help: "Run one frame", repeats: true, do: sending(frame.StepOnce{})},
		{key: "f9", label: "F9, F10", help: "Slower, faster", do: hastening(0.5)},
		{key: "f10", do: hastening(2)},
		{key: "ctrl+r", label: "Ctrl+R", help: "Restart", do: sending(frame.Restart{})},
		{key: "ctrl+s", label: "Ctrl+S", help: "Save the tuned values", do: sending(frame.SaveParams{})},
		{key: "f2", label: "F2, Ctrl+O", help: "Open a scenario or a lesson", do: showing(panels.Picker)},
		{key: "ctrl+o", do: showing(panels.Picker)},
	}},
	{"The scene", []shortcut{
		{label: "Drag", help: "Orbit"},
		{label: "Right drag", help: "Pan; so does Shift and drag"},
		{label: "Scroll", help: "Zoom"},
		{label: "Click", help: "Inspect a body, and call on_click"},
		{label: "Drag a body", help: "Throw the selected one; any, with Ctrl"},
		{label: "Double click", help: "Follow a body"},
		{key: "ctrl+f", label: "Ctrl+F", help: "Follow the selected body, or stop", do: func(c *controller) { c.Send(panels.ToggleFollowing(&c.feed.frame.Selected)) }},
		{key: "f4", label: "F4", help: "Fly with W A S D Q E; Shift is faster", do: (*controller).ToggleFlying},
		{key: "home", label: "Home", help: "Go back to the scenario's view", do: func(c *controller) { c.moveCamera(c.rig.scripted) }},
	}},
	{"The threads", []shortcut{
		{key: "f3", label: "F3", help: "Show or hide the timeline", do: func(c *controller) { c.board.ToggleDock(panels.Timeline) }},
		{key: "f8", label: "F8", help: "Freeze it; scroll over it to zoom", do: func(c *controller) { c.board.ToggleFrozen() }},
		{key: "f5", label: "F5", help: "Step the collision worker by hand", repeats: true, do: sending(frame.AdvanceWorker{Worker: "collisions"})},
		{key: "f6", label: "F6", help: "Step the movement worker by hand", repeats: true, do: sending(frame.AdvanceWorker{Worker: "movement"})},
		{key: "f7", label: "F7", help: "Release both", do: func(c *controller) { panels.ReleaseWorkers(c.Send) }},
	}},
	{"The window", []shortcut{
		{key: "`", label: "Backquote (`)", help: "Show or hide the console", do: func(c *controller) { c.board.ToggleDock(panels.Console) }},
		{key: "ctrl+b", label: "Ctrl+B", help: "Show or hide the sidebar", do: func(c *controller) { c.board.ToggleSidebar() }},
		{key: "tab", label: "Tab", help: "Hide or show all the panels", do: func(c *controller) { c.board.Bare = !c.board.Bare }},
		{key: "ctrl+=", label: "Ctrl and + or −", help: "Larger or smaller panels", do: magnifying(1)},
		{key: "ctrl++", do: magnifying(1)},
		{key: "ctrl+-", do: magnifying(-1)},
		{key: "ctrl+0", do: func(c *controller) { c.layout.magnified = 0 }},
		{key: "f12", label: "F12", help: "Save a screenshot", do: func(c *controller) { c.shooting = true }},
		{key: "f1", label: "F1", help: "Show or hide this list", do: showing(panels.Help)},
		{key: "escape", label: "Esc", help: "Leave a field, a list, flying or a body; or else close the window", do: (*controller).escape},
		{key: "ctrl+q", label: "Ctrl+Q", help: "Close the window", do: func(c *controller) { c.closing = true }},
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
	chord := key.name
	if key.control {
		chord = "ctrl+" + chord
	}
	for _, group := range shortcuts {
		for _, row := range group.rows {
			if row.key != chord || row.do == nil {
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

func (c *controller) escape() {
	switch {
	case c.board.Dialogs.Close():
	case c.flight.on:
		c.ToggleFlying()
	case c.feed.frame.Selected.ID != 0:
		c.Send(frame.Select{})
	default:
		c.closing = true
	}
}
