package physics

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"rubble/engine/physics/contact"
)

// A new field must go into State, unless the next step gives the same result without it.
func TestEveryFieldIsStateOrCache(t *testing.T) {
	for of, known := range map[reflect.Type]string{
		reflect.TypeFor[Stepper]():     "Links contacts classic  Outcome plan scene subStep subSteps checkpoint tree forces pairs solver linker broad hits",
		reflect.TypeFor[contact.Set](): "State  Lookup beds cluster groups",
	} {
		for name := range strings.FieldsSeq(known) {
			if _, found := of.FieldByName(name); !found {
				t.Errorf("%v has no field %s", of, name)
			}
		}
		for field := range of.Fields() {
			if !slices.Contains(strings.Fields(known), field.Name) {
				t.Errorf("%v.%s is not saved; add it to physics.State, or if it is a cache to this list", of, field.Name)
			}
		}
	}
}
