package table

import (
	"slices"
	"strings"
)

// frames finds the last frame of a table that is a trajectory: one that --dump --every wrote, or any in which an id
// comes again at another frame or time.
type frames struct {
	momentAt, idAt int // cells, or -1
	isDump         bool

	momentOf         map[string]float64 // by id: when it was last seen
	varies           bool               // the moment does
	repeats, clashes bool               // an id comes again at another moment, or at the same
	rows             int
	latest, highest  float64 // the greatest moment since the last restart, and the greatest id
	restartLine      int
}

func newFrames(names []string) *frames {
	plain := make([]string, len(names))
	for at, name := range names {
		plain[at] = plainName(name)
	}
	first := func(wanted ...string) int {
		for _, name := range wanted {
			if at := slices.Index(plain, name); at >= 0 {
				return at
			}
		}
		return -1
	}
	return &frames{
		momentAt: first("frame", "step", "timestep", "time", "times", "t"),
		idAt:     first("id", "bodyid", "particleid", "atomid", "body", "particle", "name"),
		isDump:   slices.Equal(plain[:min(3, len(plain))], []string{"frame", "time", "id"}),
		momentOf: map[string]float64{},
	}
}

func numberAt(cells []string, at int) (value float64, ok bool) {
	if at < 0 || at >= len(cells) {
		return 0, false
	}
	value, err := (&notation{separator: ';'}).parse(cells[at])
	return value, err == nil
}

func (f *frames) note(cells []string, line int) {
	moment, ok := numberAt(cells, f.momentAt)
	if !ok {
		return
	}
	if f.isDump {
		// After a restart the frames count from 0 again, and the ids run on.
		id, _ := numberAt(cells, f.idAt)
		if moment < f.latest && id > f.highest {
			f.latest, f.restartLine = moment, line
		}
		f.highest = max(f.highest, id)
	} else if f.idAt >= 0 && f.idAt < len(cells) {
		id := strings.TrimSpace(cells[f.idAt])
		before, known := f.momentOf[id]
		f.repeats, f.clashes = f.repeats || known && before != moment, f.clashes || known && before == moment
		f.momentOf[id] = moment
	}
	f.varies = f.varies || f.rows > 0 && moment != f.latest
	if f.rows == 0 || moment > f.latest {
		f.latest = moment
	}
	f.rows++
}

func (f *frames) isTrajectory() bool { return f.isDump || f.repeats && !f.clashes }

func (f *frames) isInLast(cells []string, line int) bool {
	if !f.isTrajectory() {
		return true
	}
	moment, ok := numberAt(cells, f.momentAt)
	return !ok || moment == f.latest && line >= f.restartLine
}
