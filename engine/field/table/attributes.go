package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Attribute is a further number to read for each body.
type Attribute struct {
	Column  string  // as ColumnName gives it
	Fill    float64 // if the table has no such column
	IsGiven bool    // the script chose that, so it is no mere default
}

// taken are the names that mean something else in a dump.
var taken = append(strings.Fields("frame time id species velo masses momenta tag_id"), Quantities[:]...)

// ColumnName returns the name of an attribute's column: its own, with an underscore after one that is taken.
func ColumnName(attribute string) string {
	if slices.Contains(taken, strings.ToLower(strings.TrimRight(attribute, "_"))) {
		return attribute + "_"
	}
	return attribute
}

// findAttributes gives each its cell, which then holds nothing else.
func (r *reading) findAttributes(l *layout) error {
	l.attributeAt, r.attributes = nil, make([][]float64, len(r.Attributes))
	for _, attribute := range r.Attributes {
		column, isNamed := r.Columns[attribute.Column]
		if !isNamed {
			column.Name = attribute.Column
		}
		at := l.find(column)
		if at < 0 && !isNamed && column.Name == "charge" {
			at = l.find(Column{Name: "q"}) // as LAMMPS calls it
		}
		if at < 0 && isNamed && column != (Column{}) {
			return fmt.Errorf("columns.%s names a column that the table lacks; its columns are %s", attribute.Column, l.list(l.all()))
		}
		l.attributeAt = append(l.attributeAt, at)
	}
	for q, at := range l.at {
		if at >= 0 && slices.Contains(l.attributeAt, at) {
			l.at[q] = recognise(l.withoutAttributes()).at[q]
		}
	}
	return nil
}

// withoutAttributes returns the names of the cells, with "" for those that hold an attribute.
func (l *layout) withoutAttributes() []string {
	names := slices.Clone(l.names)
	for _, at := range l.attributeAt {
		if at >= 0 {
			names[at] = ""
		}
	}
	return names
}

func (r *reading) addAttributes(cells []string, l *layout, parse parser) error {
	for i, at := range l.attributeAt {
		value, err := r.Attributes[i].Fill, error(nil)
		if at >= len(cells) {
			err = errors.New("the row ends before it")
		} else if at >= 0 {
			value, err = readCell(cells[at], position, parse)
		}
		if err != nil {
			return fmt.Errorf("column %d (%s): %w", at+1, r.Attributes[i].Column, err)
		}
		r.attributes[i] = append(r.attributes[i], value)
	}
	return nil
}
