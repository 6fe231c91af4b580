package scenario

import (
	"time"

	"rubble/scripting/api"
)

// names keeps the list that the prompt completes from, since making it for every frame would be slow.
type names struct {
	list []string
	made time.Time
}

// of returns a list that is at most a second old.
func (n *names) of(script *api.Script) []string {
	if script != nil && time.Since(n.made) > time.Second {
		n.list, n.made = script.Names(), time.Now()
	}
	return n.list
}

func (n *names) forget() { *n = names{} }
