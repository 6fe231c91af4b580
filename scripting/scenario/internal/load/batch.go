package load

import (
	"fmt"
	"math"
	"slices"

	"rubble/engine/field"
	"rubble/engine/field/table"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// Batch is bodies that are ready to be added.
type Batch interface {
	Len() int
	Body(i int) world.Body
}

type listed []world.Body

func (l listed) Len() int              { return len(l) }
func (l listed) Body(i int) world.Body { return l[i] }

func validate(bodies Batch) error {
	for i := range bodies.Len() {
		body := bodies.Body(i)
		if err := body.Validate(); err != nil {
			return fmt.Errorf("a body's %w", err)
		}
	}
	return nil
}

// Table is the bodies of a field that comes from a file.
type Table struct {
	listed
	name       string
	notices    []string
	attributes [][]float64 // a column for each
}

// ReadField returns a *Table.
func ReadField(file *table.File) (Batch, error) {
	read, err := table.Read(*file)
	return &Table{read.Bodies, file.Name, read.Notices, read.Attributes}, err
}

// Notices returns what the user should be told when the bodies are added to a world.
func (t *Table) Notices(space world.Space) []string {
	isOutside := func(b world.Body) bool {
		return math.Abs(b.Pos.X) > space.Size.X/2 || math.Abs(b.Pos.Y) > space.Size.Y/2 || math.Abs(b.Pos.Z) > space.Size.Z/2
	}
	if space.Boundary != world.Reflect || !slices.ContainsFunc(t.listed, isOutside) {
		return t.notices
	}
	return append(slices.Clip(t.notices), t.name+": some bodies lie outside the world's box, which is centred on the origin, "+
		`and its walls will move them; raise the world's size, or use boundary = "open"`)
}

// fieldsBeforeIndex is how many lists of all bodies cost as much as building an index does.
const fieldsBeforeIndex = 8

// SearchPays reports whether a field had better search among the bodies that are there than list them, after a number of
// other fields at the same moment. Searches are quick only once many have paid for an index.
func SearchPays(count, there, earlierFields int) bool {
	return there > 16*count && (count <= 8 || earlierFields >= fieldsBeforeIndex)
}

// PlaceField lays out a field. Centre is the body that it orbits, if any. It gives up once stopped says so.
func PlaceField(
	stopped func() bool, call *api.FieldCall, centre world.Body, space world.Space, obstacles field.Obstacles, seed uint64,
) (Batch, error) {
	spec := call.Spec
	if centre.ID != 0 {
		if !centre.Attracts && !space.SelfGravity {
			return nil, fmt.Errorf("orbit is body %d, which does not attract; spawn it with attracts = true", centre.ID)
		}
		spec.Orbit = &field.Orbit{Pos: centre.Pos, Vel: centre.Vel, Mass: centre.Mass}
		if !call.Centered {
			spec.Center = centre.Pos
		}
	}
	placed, err := field.PlaceUntil(stopped, spec, space, obstacles, seed)
	if err != nil {
		return nil, err
	}
	return placed, validate(placed)
}
