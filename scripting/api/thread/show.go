package thread

import (
	"errors"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/threading"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// Show returns the columns and the log of a view, with the script's source lines.
func (g *Group) Show(view *threading.View) frame.Stepping {
	shown := frame.Stepping{Done: view.Done}
	for i, stand := range view.Stands {
		if fault, ok := errors.AsType[*sandbox.Error](stand.Err); ok {
			stand.Site = threading.Site{File: fault.File, Line: fault.Line}
		}
		shown.Columns = append(shown.Columns, frame.Column{
			Thread: stand.Thread, Color: i, Place: placeOf(stand.Site), Source: around(g.host.Source(stand.Site.File), stand.Site.Line),
			Doing: stand.Doing, Ways: stand.Ways, Bodies: [2]world.ID{bodyIn(stand.Key)},
			Blocked: stand.State == threading.Blocked || stand.Err != nil, Ended: stand.State == threading.Ended && stand.Err == nil,
		})
	}
	for _, line := range view.Lines {
		shown.Log = append(shown.Log, frame.Step{
			Number: line.Number, Thread: line.Thread, Place: placeOf(line.Site), Text: line.Text, Body: bodyIn(line.Key),
		})
	}
	return shown
}

func bodyIn(key threading.Value) world.ID {
	field, _ := key.(bodyField)
	return field.id
}

// around returns a line of a text between its neighbours, without the indentation that they share.
func around(text string, number int) (lines [3]string) {
	const longest = 200
	at, indent := 0, longest
	for line := range strings.Lines(text) {
		at++
		if at > number+1 {
			break
		} else if at < number-1 {
			continue
		}
		line = strings.ReplaceAll(strings.TrimRight(line[:min(len(line), longest)], " \t\r\n"), "\t", "  ")
		lines[at-number+1] = line
		if line != "" {
			indent = min(indent, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(indent, len(line)):]
	}
	return lines
}
