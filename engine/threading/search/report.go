package search

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"rubble/engine/threading"
)

// report words a failing order: what went wrong, and a table with a column for each thread.
func report(verdict Verdict, steps []threading.Step, end *state) string {
	var names threading.Names
	var columns []*threading.Object
	head := "step\tline"
	for _, t := range end.threads {
		columns, head = append(columns, t.at.thread), head+"\t"+names.Of(t.at.thread)
	}
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, head+"\t")
	const firstRows, lastRows = 100, 400
	short := shortNames(steps)
	for i := 0; i < len(steps); i++ {
		cells := make([]string, len(columns))
		if i == firstRows && len(steps) > firstRows+lastRows {
			fmt.Fprintf(w, "...\t\t%s\t\n", strings.Join(cells, "\t"))
			i = len(steps) - lastRows
		}
		step := &steps[i]
		cells[slices.Index(columns, step.Thread)] = names.Step(step)
		fmt.Fprintf(w, "%d\t%s:%d\t%s\t\n", i+1, short[step.Site.File], step.Site.Line, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // a Builder cannot fail
	text := diagnose(verdict, end, &names) + "\n"
	if len(steps) == 0 {
		return text
	}
	text += "\n"
	for line := range strings.Lines(table.String()) {
		text += strings.TrimRight(line, " \n") + "\n"
	}
	return text
}

// shortNames leaves out each file's folder, unless two would then have one name.
func shortNames(steps []threading.Step) map[string]string {
	short, owners := map[string]string{}, map[string]string{}
	for i := range steps {
		file := steps[i].Site.File
		base := filepath.Base(file)
		owners[base] = cmp.Or(owners[base], file)
		if owners[base] == file {
			short[file] = cmp.Or(short[file], base)
		} else {
			short[file], short[owners[base]] = file, owners[base]
		}
	}
	return short
}

func diagnose(verdict Verdict, end *state, names *threading.Names) string {
	text := "deadlock: none of these threads can go on"
	switch verdict {
	case Error:
		return "error: " + end.err.Error()
	case Race:
		race, _ := end.race()
		return names.Race(race)
	case Livelock:
		text = "livelock: some threads run, yet no order can end"
	}
	return text + whereabouts(end, names)
}

func stallReport(steps int, end *state) string {
	return fmt.Sprintf("a random order had not ended after %d steps%s", steps, whereabouts(end, new(threading.Names)))
}

// whereabouts has a line for each thread that has not ended.
func whereabouts(end *state, names *threading.Names) (text string) {
	for _, t := range end.threads {
		switch op := &t.at.op; {
		case t.ended || op.Verb == threading.Exit:
		case threading.Ready(end, t.at.thread, op):
			text += fmt.Sprintf("\n  %s: %s goes round a loop", op.Site, names.Of(t.at.thread))
		default:
			text += "\n  " + names.Waiter(end, t.at.thread, op)
		}
	}
	return text
}
