// Package table reads bodies from CSV, LAMMPS dumps and XYZ files. A table is read right, or refused with the line and
// the cause. Its functions are pure and safe to call concurrently.
package table

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"rubble/engine/world"
)

// File is a table of bodies, and what the script says about it.
type File struct {
	Name, Text string
	Columns    map[string]Column // by quantity or attribute; see Quantities
	Attributes []Attribute

	// Fill gives each body what the table lacks. A Density above 0 replaces its mass.
	Fill    world.Body
	Density float64
	// These say that the script chose that part of Fill, so that it is no mere default.
	VelocityGiven, RadiusGiven, MassGiven bool
}

// Column says where a quantity is: under a name, or at a number counted from 1. The zero Column means nowhere.
type Column struct {
	Name   string
	Number int
}

// Contents is the bodies of a file's last frame in the file's order, and what the user should be told about them.
type Contents struct {
	Bodies     []world.Body
	Attributes [][]float64 // for each of the File's, a value for each body
	Notices    []string
}

// Read reads a file, whose text decides the format. Errors and notices begin "name:line:".
func Read(file File) (_ Contents, err error) {
	r := &reading{File: file}
	switch {
	case isLAMMPS(file.Text):
		err = r.readLAMMPS()
	case isExtendedXYZ(file.Text):
		err = r.readXYZ()
	default:
		// A table's title may be a number too, so a text is taken for plain XYZ only if it is no table.
		if err = r.readCSV(); err != nil && isPlainXYZ(file.Text) {
			r = &reading{File: file}
			err = r.readXYZ()
		}
	}
	if err != nil {
		return Contents{}, fmt.Errorf("%s:%d: %w", file.Name, max(1, r.line), err)
	}
	if len(r.bodies) == 0 {
		r.tell("the table has no rows, so it adds no bodies")
	}
	return Contents{r.bodies, r.attributes, r.notices}, nil
}

// reading is the state of one Read.
type reading struct {
	File
	line    int // the one that an error or a notice is about
	bodies  []world.Body
	notices []string

	attributes [][]float64
}

func (r *reading) tell(format string, args ...any) {
	r.notices = append(r.notices, fmt.Sprintf("%s:%d: ", r.Name, max(1, r.line))+fmt.Sprintf(format, args...))
}

// addRow adds the body of a row. Adjust, if not nil, converts what the format stores in another form.
func (r *reading) addRow(cells []string, l *layout, parse parser, adjust func(*world.Body)) error {
	r.bodies = append(r.bodies, r.Fill)
	body := &r.bodies[len(r.bodies)-1]
	values := valuesOf(body)
	for q, at := range l.at {
		if at < 0 {
			continue
		}
		var value float64
		var err error
		if at >= len(cells) {
			err = fmt.Errorf("the row ends after %d of the header's %d cells", len(cells), len(l.names))
		} else {
			value, err = readCell(cells[at], q, parse)
		}
		if err != nil {
			return fmt.Errorf("column %d (%s): %w", at+1, Quantities[q], err)
		}
		if q == diameter {
			body.Radius = value / 2
		} else {
			*values[q] = value
		}
	}
	if r.Density > 0 && l.at[mass] < 0 {
		body.Mass = r.Density * 4 / 3 * math.Pi * body.Radius * body.Radius * body.Radius
	}
	if adjust != nil {
		adjust(body)
	}
	if err := body.Validate(); err != nil {
		return fmt.Errorf("the body's %w", err)
	}
	return r.addAttributes(cells, l, parse)
}

// parser reads a number as one format writes it.
type parser func(cell string) (float64, error)

func readCell(cell string, quantity int, parse parser) (float64, error) {
	if !isFilled(cell) {
		return 0, errors.New("the cell is empty")
	}
	value, err := parse(cell)
	if err != nil {
		return 0, err
	}
	lowest := -world.Largest
	if quantity >= radius {
		lowest = world.Smallest
	}
	return value, world.CheckBetween("the value", value, lowest, world.Largest)
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }
