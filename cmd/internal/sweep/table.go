package sweep

import (
	"bytes"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rubble/cmd/internal/output"
)

// Table is what the runs of a sweep gave.
type Table struct {
	plan   *Plan
	rows   []row   // in the order of the runs
	sample results // of a run outside the table, for its columns alone
}

type row struct {
	run     int
	results results
	err     error
}

// Count returns how many runs ended, and how many of those failed.
func (t *Table) Count() (ended, failed int) {
	for _, row := range t.rows {
		if row.err != nil {
			failed++
		}
	}
	return len(t.rows), failed
}

// WriteCSV writes a header and a row for each run. The columns that a script names come last, in alphabetical order.
func (t *Table) WriteCSV(w io.Writer) error {
	paths, err := t.paths()
	if err != nil {
		return err
	}
	header := []string{"run"}
	var axes []string
	for _, axis := range t.plan.Axes {
		name := strings.ReplaceAll(axis.Name, "-", "_")
		if axis.Param {
			name = axis.Name
			if slices.Contains(paths, name) || slices.Contains(flagColumns, name) {
				name = "params." + name
			}
		}
		header, axes = append(header, name), append(axes, axis.path())
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(axes, path) })
	out := csv.NewWriter(w)
	write := func(cells []string) {
		for i, cell := range cells {
			cells[i] = output.Cell(cell)
		}
		_ = out.Write(cells) // it remembers
	}
	write(slices.Concat(header, []string{"error"}, paths))
	for _, row := range t.rows {
		cells := slices.Concat([]string{strconv.Itoa(row.run)}, t.plan.Values(row.run), []string{""})
		if row.err != nil {
			cells[len(cells)-1] = row.err.Error()
		}
		for _, path := range paths {
			cells = append(cells, row.results.find(path))
		}
		write(cells)
	}
	out.Flush()
	return out.Error()
}

// flagColumns are column names that are taken, like those of the results, so a param's column cannot have them.
var flagColumns = []string{"run", "error", "workers", "mode", "sync", "thread_settings"}

// path returns where a run's results repeat the axis.
func (a Axis) path() string {
	if a.Param {
		return "params." + a.Name
	}
	return a.Name
}

// paths lists what every run has, even if none came to its end, and then what any of these has.
func (t *Table) paths() ([]string, error) {
	var object bytes.Buffer
	if err := (&output.Results{RunResults: output.RunResults{Caveats: []string{}}}).WriteJSON(&object); err != nil {
		return nil, err
	}
	common, err := flatten(object.Bytes())
	paths, own := []string{"seed", "hash"}, map[string]bool{}
	for _, row := range append([]row{{results: t.sample}}, t.rows...) {
		for _, result := range row.results {
			own[result.path] = true
		}
	}
	for _, result := range common {
		delete(own, result.path)
		// Without a run, what would hold more values is null.
		if (result.text != "" || result.path == "caveats") && result.path != "seed" {
			paths = append(paths, result.path)
		}
	}
	return append(paths, slices.Sorted(maps.Keys(own))...), err
}
