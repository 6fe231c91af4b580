package contact

import (
	"testing"

	"rubble/engine/physics/scene"
)

func TestASleepingIslandWithoutBodiesOrContactsIsDamaged(t *testing.T) {
	contacts, sleepers := []contact{{a: 1, b: 2, partner: scene.BodyAt(1), radius: 1}}, []sleeper{{id: 1}}
	for _, each := range []struct {
		island  island
		damaged bool
	}{
		{island{radius: 1, contacts: contacts, sleepers: sleepers}, false},
		{island{radius: 1, contacts: contacts}, true},
		{island{radius: 1, sleepers: sleepers}, true},
	} {
		state := State{asleep: []*island{&each.island}}
		if err := state.Check(nil); (err != nil) != each.damaged {
			t.Errorf("with %d contacts and %d bodies the error is %v", len(each.island.contacts), len(each.island.sleepers), err)
		}
	}
}
