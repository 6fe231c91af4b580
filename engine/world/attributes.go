package world

import (
	"cmp"
	"fmt"
	"slices"
)

// Attribute declares a number that every body has.
type Attribute struct {
	Name    string
	Default float64 // of a new body
	Merge   Blend
}

// Blend says what a merge makes of two bodies' values of an attribute.
type Blend string

// The blends. The empty one is Keep.
const (
	Keep Blend = "keep" // the survivor's
	Sum  Blend = "sum"
	Mean Blend = "mean" // weighted by mass
)

// MostAttributes bounds the memory of a body.
const MostAttributes = 32

// Column is an attribute and its values, by slot. A removed body keeps its value until the next Tidy.
type Column struct {
	Attribute
	Values []float64
}

// Attributes holds a column for each attribute, in the order declared. It is state, and has no cache.
type Attributes []Column

// Index returns the place of an attribute, or -1.
func (a Attributes) Index(name string) int {
	for i := range a {
		if a[i].Name == name {
			return i
		}
	}
	return -1
}

// DeclareAttributes replaces the attributes, or changes nothing and says what is wrong with them.
// One whose name was declared before keeps its values.
func (b *Bodies) DeclareAttributes(declared []Attribute) error {
	if len(declared) > MostAttributes {
		return fmt.Errorf("there are %d attributes; the most is %d", len(declared), MostAttributes)
	}
	var columns Attributes
	for _, attribute := range declared {
		if columns.Index(attribute.Name) >= 0 {
			return fmt.Errorf("there are two attributes named %q", attribute.Name)
		}
		if err := cmp.Or(
			CheckBetween(attribute.Name, attribute.Default, -Largest, Largest),
			CheckWord("merge", cmp.Or(attribute.Merge, Keep), Keep, Sum, Mean),
		); err != nil {
			return err
		}
		if old := b.Attributes.Index(attribute.Name); old >= 0 {
			columns = append(columns, Column{attribute, b.Attributes[old].Values})
		} else {
			columns = append(columns, Column{attribute, slices.Repeat([]float64{attribute.Default}, len(b.ID))})
		}
	}
	b.Attributes = columns
	return nil
}

func (a Attributes) addBody() {
	for i := range a {
		a[i].Values = append(a[i].Values, a[i].Default)
	}
}

// emptied returns the same attributes for a world without bodies.
func (a Attributes) emptied() (empty Attributes) {
	for _, column := range a {
		empty = append(empty, Column{Attribute: column.Attribute})
	}
	return empty
}

// dropRemoved closes the gaps at the slots that have no row.
func (a Attributes) dropRemoved(rows []int32) {
	for i := range a {
		kept := a[i].Values[:0]
		for slot, value := range a[i].Values {
			if rows[slot] >= 0 {
				kept = append(kept, value)
			}
		}
		a[i].Values = kept
	}
}

// Merge blends into a survivor the values of a body that makes up a share of their joint mass.
func (a Attributes) Merge(survivor, absorbed int32, share float64) {
	for _, column := range a {
		own, other := &column.Values[survivor], column.Values[absorbed]
		switch column.Merge {
		case Sum:
			*own = max(-Largest, min(Largest, *own+other))
		case Mean:
			*own += float64((other - *own) * share)
		case Keep:
		}
	}
}
