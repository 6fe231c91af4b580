package broad

import (
	"fmt"
	"sync"
	"sync/atomic"

	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// n bodies in one place make n²/2 pairs. Past this many the search gives up, and the step fails.
const mostPairs, mostPairsPerBody = 2_000_000, 48

// CrowdError says that more pairs of bodies overlap, or nearly do, than a step takes.
type CrowdError struct {
	Body  world.ID // one of the crowd
	Pos   vec3
	Limit int
}

func (e *CrowdError) Error() string {
	return fmt.Sprintf("too many bodies overlap: over %d pairs touch or nearly do, many of them around body %d at (%.4g, %.4g, %.4g); "+
		"place the bodies apart, make them smaller, or have them ignore each other", e.Limit, e.Body, e.Pos.X, e.Pos.Y, e.Pos.Z)
}

// census counts the neighbours that a search finds, each pair from both sides. It is safe for concurrent use.
type census struct {
	limit int // of pairs
	over  atomic.Bool

	lock             sync.Mutex
	total, mostOfOne int
	witness          int32 // the slot of a neighbour of the body that has most
}

func (c *census) begin(bodies int) { *c = census{limit: mostPairs + mostPairsPerBody*bodies} }

// restart begins another count in the same step. A search that has given up stays so.
func (c *census) restart() { c.total = 0 }

// add counts the neighbours of one body, and is given the slot of one of them.
func (c *census) add(neighbors int, witness int32) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if neighbors > c.mostOfOne || neighbors == c.mostOfOne && witness < c.witness {
		c.mostOfOne, c.witness = neighbors, witness
	}
	c.total += neighbors
	if c.total > 2*c.limit {
		c.over.Store(true)
	}
}

// Refusal returns a *CrowdError if the search has given up since Begin. Some hits were then missed.
func (p *Phase) Refusal(s *scene.Scene) error {
	c, b := &p.lists.census, s.Bodies
	if !c.over.Load() {
		return nil
	}
	err := &CrowdError{Body: b.ID[c.witness], Limit: c.limit}
	if row := b.Row[c.witness]; row >= 0 {
		err.Pos = b.Motion[row].Pos
	}
	return err
}
