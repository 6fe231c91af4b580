package sim_test

import (
	"testing"

	"rubble/engine/sim"
)

func TestAnAttributeThatIsNotDeclaredIsRefused(t *testing.T) {
	s := newScene(t, nil)
	if err := s.SetAttributes([]sim.Attribute{{Name: "charge", Default: 2}}); err != nil {
		t.Fatal(err)
	}
	id := s.add(sim.Body{})
	for index, declared := range map[int]bool{-1: false, 0: true, 1: false} {
		err := s.SetAttribute(id, index, 3)
		if value, found := s.Attribute(id, index); (err == nil) != declared || found != declared || (value == 3) != declared {
			t.Errorf("attribute %d: the write gave %v, and the read %v, %v", index, err, value, found)
		}
	}
}
