package thread

import (
	"maps"
	"math"

	"rubble/engine/frame"
	"rubble/engine/threading/live"
	"rubble/engine/world"
)

// writers knows which thread has written each body last. Only whoever has the world may use it.
type writers struct {
	last    map[world.ID]string // the names of lanes
	pruneAt int
}

func (s *state) noteWrite(id world.ID) {
	w := &s.group.world.writers
	if len(w.last) >= w.pruneAt {
		if w.last == nil {
			w.last = map[world.ID]string{}
		}
		maps.DeleteFunc(w.last, func(id world.ID, _ string) bool { return !s.group.host.Sim.Has(id) })
		w.pruneAt = 2*len(w.last) + 1024
	}
	w.last[id] = s.scheduler.(*live.Thread).Lane()
}

// DrawWriters tells a frame which thread has written each of its bodies last.
func (g *Group) DrawWriters(f *frame.Frame) {
	f.Writers = g.LaneNames()
	numbers := map[string]uint8{}
	for i, name := range f.Writers[:min(len(f.Writers), math.MaxUint8)] {
		numbers[name] = uint8(i + 1)
	}
	for i := range f.Bodies {
		f.Bodies[i].Writer = numbers[g.world.writers.last[f.Bodies[i].ID]]
	}
}
