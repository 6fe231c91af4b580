package run

import (
	"errors"
	"slices"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// origins is the lines that the newest bodies came from, oldest first.
type origins []origin

type origin struct {
	first, end world.ID
	site       api.Site
}

const mostOrigins = 1 << 16

func (o *origins) add(first world.ID, count int, site api.Site) {
	all, end := *o, first+world.ID(count)
	if n := len(all); n > 0 && all[n-1].end == first && all[n-1].site == site {
		all[n-1].end = end
		return
	}
	if len(all) == mostOrigins {
		all = slices.Delete(all, 0, mostOrigins/2)
	}
	*o = append(all, origin{first, end, site})
}

// placeCrowd gives the error of a crowd the line that made one of its bodies. Other errors pass.
func (r *Run) placeCrowd(err error) error {
	if crowd, ok := errors.AsType[*sim.CrowdError](err); ok {
		for _, each := range slices.Backward(r.origins) {
			if each.first <= crowd.Body && crowd.Body < each.end {
				return r.Script.ErrorAt(each.site, err)
			}
		}
	}
	return err
}
