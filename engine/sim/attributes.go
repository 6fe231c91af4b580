package sim

import (
	"fmt"

	"rubble/engine/world"
)

// SetAttributes replaces the attributes, or changes nothing and says what is wrong with them. One whose name was there
// before keeps its values, and all bodies have the default of the others. They stay through a Reset.
func (s *Sim) SetAttributes(attributes []Attribute) error {
	return s.run.bodies.DeclareAttributes(attributes)
}

// Attributes returns the attributes. Other methods take a place in this list.
func (s *Sim) Attributes() (attributes []Attribute) {
	for _, column := range s.run.bodies.Attributes {
		attributes = append(attributes, column.Attribute)
	}
	return attributes
}

func (s *Sim) hasAttribute(index int) bool { return index >= 0 && index < len(s.run.bodies.Attributes) }

// Attribute returns a value of a body that lives, or has been removed since the last Step began.
func (s *Sim) Attribute(id ID, index int) (float64, bool) {
	slot, isKnown := s.run.bodies.Slot(id)
	if !isKnown || !s.hasAttribute(index) {
		return 0, false
	}
	return s.run.bodies.Attributes[index].Values[slot], true
}

// SetAttribute changes a value of a living body.
func (s *Sim) SetAttribute(id ID, index int, value float64) error {
	slot, alive := s.run.bodies.Find(id)
	if !alive {
		return ErrNoBody
	}
	if !s.hasAttribute(index) {
		return fmt.Errorf("there is no attribute %d; there are %d, counted from 0", index, len(s.run.bodies.Attributes))
	}
	column := &s.run.bodies.Attributes[index]
	err := world.CheckBetween(column.Name, value, -world.Largest, world.Largest)
	if err == nil {
		column.Values[slot] = value
	}
	return err
}
