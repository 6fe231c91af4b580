package field

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/world"
)

var columnNames = [...]string{"x", "y", "z", "vx", "vy", "vz", "radius", "mass"}

// firstPositive is the column from which on values must be above zero.
const firstPositive = 6

func columnsOf(b *world.Body) [len(columnNames)]*float64 {
	return [...]*float64{&b.Pos.X, &b.Pos.Y, &b.Pos.Z, &b.Vel.X, &b.Vel.Y, &b.Vel.Z, &b.Radius, &b.Mass}
}

// WriteCSV writes the columns x, y, z, vx, vy, vz, radius and mass, so that ReadCSV gives back the same bits.
func WriteCSV(w io.Writer, bodies iter.Seq[world.Body]) error {
	out := bufio.NewWriter(w)
	if _, err := out.WriteString(strings.Join(columnNames[:], ",") + "\n"); err != nil {
		return err
	}
	for body := range bodies {
		row := out.AvailableBuffer()
		for _, value := range columnsOf(&body) {
			row = append(strconv.AppendFloat(row, *value, 'g', -1, 64), ',')
		}
		row[len(row)-1] = '\n'
		if _, err := out.Write(row); err != nil {
			return err
		}
	}
	return out.Flush()
}

// ReadCSV reads a table of bodies as a person or a spreadsheet saved it. Each body starts as fill, which
// gives the columns that the table lacks. Errors begin "name:row:", where the row is the line of the file.
func ReadCSV(name, text string, fill world.Body) ([]world.Body, error) {
	bodies, row, err := readBodies(text, fill)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, row, err)
	}
	return bodies, nil
}

func readBodies(text string, fill world.Body) (bodies []world.Body, row int, err error) {
	head, row, err := findHeader(text)
	if err != nil {
		return nil, row, err
	}
	// How "1,250" reads depends on the other numbers, which may come later.
	notation := notation{separator: head.separator}
	count := 0
	if row, err := head.eachRow(func(cells []string) error {
		for _, at := range head.columns {
			if at >= 0 && at < len(cells) {
				notation.learn(cells[at])
			}
		}
		count++
		return nil
	}); err != nil {
		return nil, row, err
	}
	bodies = make([]world.Body, 0, count)
	row, err = head.eachRow(func(cells []string) error {
		bodies = append(bodies, fill)
		return readRow(cells, head, &notation, &bodies[len(bodies)-1])
	})
	return bodies, row, err
}

func readRow(cells []string, head *header, notation *notation, body *world.Body) error {
	if len(cells) > head.width && slices.ContainsFunc(cells[head.width:], isFilled) {
		return fmt.Errorf("the row has %d cells but the header has %d; a comma within a number needs quotes, or semicolons between the cells", len(cells), head.width)
	}
	for column, value := range columnsOf(body) {
		at := head.columns[column]
		if at < 0 {
			continue
		}
		var err error
		if at >= len(cells) {
			err = fmt.Errorf("the row ends after %d of the header's %d cells", len(cells), head.width)
		} else {
			*value, err = readCell(cells[at], column, notation)
		}
		if err != nil {
			return fmt.Errorf("column %d (%s): %w", at+1, columnNames[column], err)
		}
	}
	return nil
}

func readCell(cell string, column int, notation *notation) (float64, error) {
	if !isFilled(cell) {
		return 0, errors.New("the cell is empty")
	}
	value, err := notation.parse(cell)
	if err != nil {
		return 0, err
	}
	lowest := -world.Largest
	if column >= firstPositive {
		lowest = world.Smallest
	}
	return value, world.CheckBetween("the value", value, lowest, world.Largest)
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
