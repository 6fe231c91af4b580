package panels

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/frame"
	"rubble/engine/render/canvas"
)

// settingGroups are the engine's groups of controls, as opposed to the scenario's and its plugins'.
var settingGroups = []string{"threads", "collisions", "response", "world", "look"}

func splitControls(controls []frame.Control) (own, settings [][]frame.Control) {
	for len(controls) > 0 {
		end := 1
		for end < len(controls) && controls[end].Group == controls[0].Group {
			end++
		}
		if slices.Contains(settingGroups, controls[0].Group) {
			settings = append(settings, controls[:end])
		} else {
			own = append(own, controls[:end])
		}
		controls = controls[end:]
	}
	return own, settings
}

func capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// layGroups gives each group a section. Save and Reset appear in those that have been tuned. Without a comparer they
// are the engine's settings, which start folded.
func layGroups(u ui, room *canvas.Rect, groups [][]frame.Control, f *frame.Frame, compare *comparer) {
	for _, group := range groups {
		section := widget.Section{Title: capitalised(group[0].Group), Folded: compare == nil}
		tuned := slices.ContainsFunc(group, func(c frame.Control) bool { return c.Tuned })
		section.Tools = func(row *canvas.Rect) {
			if !tuned && group[0].Group != frame.ParamsGroup {
				return
			}
			if u.RightButton(row, widget.Button{Text: "Save", Tip: "Write every tuned value to " + f.ParamsPath + " (Ctrl+S)"}) {
				u.send(frame.SaveParams{})
			}
			if tuned && u.RightButton(row, widget.Button{Text: "Reset", Tip: "Go back to the script's values for these"}) {
				for _, control := range group {
					if control.Tuned {
						u.send(frame.ResetControl{Name: control.Name})
					}
				}
			}
		}
		u.Section(room, section, func(room *canvas.Rect) {
			for i := range group {
				if i > 0 {
					room.CutTop(5)
				}
				layControl(u, room, &group[i], f.Compared, compare)
			}
		})
	}
}

func layControl(u ui, room *canvas.Rect, c *frame.Control, compared string, compare *comparer) {
	name := c.Name // the field keeps set after the frame is reused
	set := func(value string) { u.send(frame.SetControl{Name: name, Value: value}) }
	row := room.CutTop(widget.RowHeight - 2)
	label, paint := row.CutLeft(min(u.Width(c.Label, widget.Plain), 0.55*row.W)), widget.Bright
	if c.Tuned {
		paint = widget.Accent
	}
	u.Label(label, widget.Left, c.Label, widget.Plain, paint)
	u.Tip(canvas.Rect{X: label.X, Y: label.Y, W: room.W, H: label.H}, strings.TrimSpace(c.Help+"\n"+allowed(c)))
	if reset := row.CutLeft(24); c.Tuned {
		u.Draw(widget.Undo, reset, widget.Muted)
		u.Tip(reset, "Reset to "+c.Default)
		if u.Pressed(reset) {
			u.send(frame.ResetControl{Name: name})
		}
	}
	if compare != nil {
		compare.layButton(u, &row, c, compared)
		defer compare.layForm(u, room, c)
	}
	switch c.Kind {
	case frame.BooleanControl:
		if on := c.Value == "true"; u.Checkbox(row, on) {
			set(strconv.FormatBool(!on))
		}
	case frame.ChoiceControl:
		if picked := u.Choice(name, row, room, c.Choices, c.Value); picked >= 0 {
			set(c.Choices[picked])
		}
	case frame.TextControl:
		u.Field(row.CutRight(min(row.W, 0.6*room.W)), widget.Field{Name: name, Text: c.Value, Enter: set})
	default:
		shown := laySlider(u, room, c, set)
		u.Field(row.CutRight(min(row.W, 76)), widget.Field{Name: name, Text: shown, Enter: set})
	}
}

func sliderRange(c *frame.Control) widget.Range {
	within := widget.Range{Min: c.Min, Max: c.Max, Step: c.Step}
	if c.Kind == frame.IntegerControl {
		within.Step = max(within.Step, 1)
	}
	return within
}

// laySlider returns the value to show, which during a drag is ahead of the frame's.
func laySlider(u ui, room *canvas.Rect, c *frame.Control, set func(value string)) string {
	within, value := sliderRange(c), c.Number
	if math.IsNaN(value) {
		value = c.Min
	}
	slid := value
	if c.Min < c.Max && c.Value != "function" {
		var moved bool
		slid, moved = u.Slider("slider of "+c.Name, room.CutTop(18), value, within)
		if moved {
			set(typed(slid, -1))
		}
	}
	if math.IsNaN(c.Number) && slid == value {
		return c.Value
	}
	if exact := typed(slid, -1); len(exact) <= 8 {
		return exact
	}
	return typed(slid, 4)
}

// typed writes a number so that it can be read back, to so many digits or with -1 exactly.
func typed(value float64, digits int) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e8 {
		return strconv.FormatFloat(value+0, 'f', 0, 64)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(value, 'g', digits, 64))
}

func allowed(c *frame.Control) string {
	if c.Bounded && (c.Kind == frame.NumberControl || c.Kind == frame.IntegerControl) {
		return "Default: " + c.Default + ". From " + widget.Number(c.Min) + " to " + widget.Number(c.Max)
	}
	return "Default: " + c.Default
}
