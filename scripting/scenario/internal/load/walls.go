package load

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"

	"rubble/engine/field"
	"rubble/engine/physics/geom"
	placed "rubble/engine/physics/wall"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/wall"
)

// wallCall is a wall of the top level.
type wallCall struct {
	identity [sha256.Size]byte
	values   sim.Wall // as declared; it has a shape only until it is added
}

// wallPlan is the walls that a top level declares, and what they do to those of the running script.
type wallPlan struct {
	calls     []wallCall
	earlier   []*wallCall // for each of calls: the one whose wall it takes over, or nil
	unclaimed map[[sha256.Size]byte][]*wallCall
	added     int
	pieces    int // of the walls so far, kept or new
}

func newWallPlan(running []wallCall) wallPlan {
	plan := wallPlan{unclaimed: make(map[[sha256.Size]byte][]*wallCall, len(running))}
	for i := range running {
		plan.unclaimed[running[i].identity] = append(plan.unclaimed[running[i].identity], &running[i])
	}
	return plan
}

// Wall keeps a wall whose shape, place and motion were declared alike. One that a hook has removed stays so.
func (d *draft) Wall(call wall.Call) (id sim.WallID, err error) {
	plan, values := &d.result.walls, call.Wall
	if len(plan.calls) == sim.MostWalls {
		return 0, sim.ErrTooManyWalls
	}
	var earlier *wallCall
	if same := plan.unclaimed[call.Identity]; len(same) > 0 {
		earlier, plan.unclaimed[call.Identity] = same[0], same[1:]
		values.ID = earlier.values.ID
		if kept, alive := d.loader.Sim.Wall(values.ID); alive {
			plan.pieces += kept.Shape.PieceCount()
		}
	} else {
		if values.Shape, err = call.Build(); err != nil {
			return 0, err
		}
		plan.pieces += values.Shape.PieceCount()
		values.ID = d.loader.Sim.Internals().NextWallID() + sim.WallID(plan.added)
		plan.added++
	}
	if err := checkPieces(plan.pieces); err != nil {
		return 0, err
	}
	plan.calls, plan.earlier = append(plan.calls, wallCall{call.Identity, values}), append(plan.earlier, earlier)
	return values.ID, nil
}

// CheckRoomForWall refuses a shape that would give the walls too many pieces.
func CheckRoomForWall(simulation *sim.Sim, added *sim.Shape) error {
	pieces := added.PieceCount()
	if pieces <= mostPieces/sim.MostWalls { // so small a shape is not worth the count
		return nil
	}
	for w := range simulation.Walls() {
		pieces += w.Shape.PieceCount()
	}
	return checkPieces(pieces)
}

// dropped returns the ids of the running script's walls that no call has claimed.
func (p *wallPlan) dropped() map[sim.WallID]bool {
	ids := map[sim.WallID]bool{}
	for _, calls := range p.unclaimed {
		for _, call := range calls {
			ids[call.values.ID] = true
		}
	}
	return ids
}

// wallsToCome yields the walls that will be there after the commit.
func (d *draft) wallsToCome(yield func(sim.Wall) bool) {
	dropped := d.result.walls.dropped()
	for w := range d.loader.Sim.Walls() {
		if !d.Fresh && !dropped[w.ID] && !yield(w) {
			return
		}
	}
	for _, call := range d.result.walls.calls {
		if call.values.Shape != nil && !yield(call.values) {
			return
		}
	}
}

// UpdateWalls removes, relabels and adds walls.
func (r *Result) UpdateWalls(simulation *sim.Sim) error {
	for id := range r.walls.dropped() {
		r.Script.RemoveWall(id)
	}
	for i, earlier := range r.walls.earlier {
		var err error
		to := &r.walls.calls[i].values
		if earlier == nil {
			_, err = simulation.AddWall(*to)
			to.Shape = nil
		} else if _, alive := simulation.Wall(to.ID); alive {
			err = simulation.EditWall(to.ID, func(w *sim.Wall) {
				from := &earlier.values
				follow(&w.Color, from.Color, to.Color)
				follow(&w.Opacity, from.Opacity, to.Opacity)
				follow(&w.Hidden, from.Hidden, to.Hidden)
				follow(&w.Material, from.Material, to.Material)
				follow(&w.Tag, from.Tag, to.Tag)
			})
		}
		if err != nil {
			return fmt.Errorf("wall: %w", err)
		}
	}
	return nil
}

// LayOut returns some walls as they stand now, ready for searching, or nil if there are none.
func LayOut(walls iter.Seq[sim.Wall], space world.Space) *placed.Set {
	var courses []placed.Course
	for _, w := range slices.Collect(walls) {
		w.Vel, w.Spin = world.Vec3{}, world.Vec3{}
		courses = append(courses, placed.Course{Wall: w})
	}
	return placed.NewSet(courses, new(geom.NewBox(space)), new(world.Names))
}

// AndWalls adds walls to what a field must keep clear of.
func AndWalls(obstacles field.Obstacles, walls *placed.Set) field.Obstacles {
	if walls == nil {
		return obstacles
	}
	touchesBody := obstacles.Touch
	obstacles.Touch = func(pos world.Vec3, radius float64) bool {
		return touchesBody != nil && touchesBody(pos, radius) ||
			walls.Overlaps(placed.Moment{}, pos, radius, func(*placed.Placed) bool { return true })
	}
	return obstacles
}
