package table

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/world"
)

// Further is a column that follows a body's own.
type Further struct {
	Name string
	Of   func(world.ID) float64
}

// WriteCSV writes the columns x, y, z, vx, vy, vz, radius and mass, and any further ones, so that ReadAll gives back the
// same bits.
func WriteCSV(w io.Writer, bodies iter.Seq[world.Body], further ...Further) error {
	out, names := bufio.NewWriter(w), slices.Clone(Quantities[:diameter])
	for _, column := range further {
		names = append(names, column.Name)
	}
	if _, err := out.WriteString(strings.Join(names, ",") + "\n"); err != nil {
		return err
	}
	for body := range bodies {
		row := out.AvailableBuffer()
		for _, value := range valuesOf(&body) {
			row = append(strconv.AppendFloat(row, *value, 'g', -1, 64), ',')
		}
		for _, column := range further {
			row = append(strconv.AppendFloat(row, column.Of(body.ID), 'g', -1, 64), ',')
		}
		row[len(row)-1] = '\n'
		if _, err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

// readCSV reads a table as a person or a spreadsheet saved it. What a row means can depend on later rows, so it takes
// three passes: for the columns, for the notation and the frames, and for the bodies.
func (r *reading) readCSV() error {
	head, err := r.findHeader()
	if err != nil {
		return err
	}
	seen, err := r.survey(head)
	if err != nil {
		return err
	}
	r.line = head.line
	if err := head.fitTo(seen.widest, r.Columns); err != nil {
		return err
	}
	if err := r.settle(head.layout, slices.Concat(seen.numeric, make([]bool, len(head.names)))); err != nil {
		return err
	}
	notation, frames := notation{separator: head.separator}, newFrames(head.withoutAttributes())
	if err := r.eachRow(head, func(cells []string) error {
		if !isSummary(cells, r.line == seen.lastLine) {
			notation.learnRow(cells, head.layout)
			frames.note(cells, r.line)
		}
		return nil
	}); err != nil {
		return err
	}
	r.line = head.line
	switch {
	case frames.isDump || !frames.varies:
	case frames.isTrajectory():
		r.tell("the table is a trajectory, so only the rows with %.40q = %g are read", head.names[frames.momentAt], frames.latest)
	case frames.idAt < 0 || frames.clashes:
		r.tell("column %.40q has several values, but no id tells the bodies of a frame apart, so every row is read as a body",
			head.names[frames.momentAt])
	}
	toldOfSummary := false
	return r.eachRow(head, func(cells []string) error {
		switch {
		case isSummary(cells, r.line == seen.lastLine):
			if !toldOfSummary {
				r.tell("this row sums up others, so neither it nor any like it is read as a body")
			}
			toldOfSummary = true
		case len(cells) > len(head.names) && slices.ContainsFunc(cells[len(head.names):], isFilled):
			return fmt.Errorf("the row has %d cells but the header has %d; a comma within a number needs quotes, "+
				"or semicolons between the cells", len(cells), len(head.names))
		case frames.isInLast(cells, r.line):
			return r.addRow(cells, head.layout, notation.parse, nil)
		}
		return nil
	})
}

// survey is what the rows of a table look like.
type survey struct {
	widest, lastLine int    // the most cells in a row, and the line of the last
	numeric          []bool // by cell: in some row it begins like a number
}

func (r *reading) survey(head *header) (seen survey, err error) {
	err = r.eachRow(head, func(cells []string) error {
		for len(cells) > 0 && !isFilled(cells[len(cells)-1]) {
			cells = cells[:len(cells)-1]
		}
		seen.widest, seen.lastLine = max(seen.widest, len(cells)), r.line
		seen.numeric = append(seen.numeric, make([]bool, seen.widest-len(seen.numeric))...)
		for at, cell := range cells {
			seen.numeric[at] = seen.numeric[at] || beginsLikeNumber(cell)
		}
		return nil
	})
	return seen, err
}

func beginsLikeNumber(cell string) bool {
	cell = strings.TrimLeft(cell, " \t+-.,([{\u2212")
	return cell != "" && cell[0] >= '0' && cell[0] <= '9'
}

var summaryWord = regexp.MustCompile(`(?i)^\W*((grand|sub)[ -]?)?` +
	`(totals?|totale|totaal|sums?|summe|somme|suma|gesamt|overall|all|average|avg|mean|median|итого|合計|合计|Σ)` +
	`([ _](mass|weight|bodies|particles|rows|values?|` + units + `)| ?[(\[].*[)\]]|:? \d.*| (of|for|all|over)\b.*)?\W*$`)

// isSummary reports whether a row is labelled as a total or the like: in its first filled cell or, with a capital,
// anywhere in the last row.
func isSummary(cells []string, isLast bool) bool {
	matches := func(cell string) bool { return !beginsLikeNumber(cell) && summaryWord.MatchString(cell) }
	return matches(cells[slices.IndexFunc(cells, isFilled)]) ||
		isLast && slices.ContainsFunc(cells, func(cell string) bool { return matches(cell) && cell != strings.ToLower(cell) })
}
