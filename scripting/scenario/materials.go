package scenario

import (
	"fmt"
	"math"

	"rubble/scripting/api"
)

// mostMaterials is as many as the simulation can number. They are counted here, so that a reload is refused before it changes anything.
const mostMaterials = math.MaxUint16

// materials is a set of names.
type materials map[string]bool

// add counts a name that is not among the earlier ones either.
func (m materials) add(name string, earlier materials) error {
	if name == "" || m[name] || earlier[name] {
		return nil
	}
	if len(m)+len(earlier) >= mostMaterials {
		return api.LimitError(fmt.Sprintf("the run has named %d materials, which is the limit; tell bodies apart by their data", mostMaterials))
	}
	m[name] = true
	return nil
}

func (l live) NameMaterial(name string) error { return l.s.materials.add(name, nil) }

func (d *draft) NameMaterial(name string) error {
	if d.fresh {
		return d.materials.add(name, nil)
	}
	return d.materials.add(name, d.s.materials)
}
