package sim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/scene"
	"rubble/engine/physics/shape"
	"rubble/engine/physics/wall"
	"rubble/engine/world"
)

// The values of walls. They are documented where they are defined.
type (
	Wall         = wall.Wall          // a copy of one wall's values
	WallID       = world.WallID       // names a wall
	Shape        = shape.Shape        // the form of any number of walls; its methods are for the engine alone
	ProfilePoint = shape.ProfilePoint // a point of a lathe's outline
	Triangle     = world.Triangle     // three corners
)

// Plane returns an endless surface that faces along a normal, and is solid behind.
func Plane(normal Vec3) (*Shape, error) { return shape.Plane(normal) }

// Box returns a solid box.
func Box(size Vec3) (*Shape, error) { return shape.Box(size) }

// Sphere returns a solid ball.
func Sphere(radius float64) (*Shape, error) { return shape.Sphere(radius) }

// Line returns a segment, or with a radius a capsule.
func Line(from, to Vec3, radius float64) (*Shape, error) { return shape.Line(from, to, radius) }

// Lathe returns the sheet that a profile sweeps out about the y axis.
func Lathe(profile []ProfilePoint) (*Shape, error) { return shape.Lathe(profile) }

// Mesh returns a sheet of triangles.
func Mesh(triangles []Triangle) (*Shape, error) { return shape.Mesh(triangles) }

// ErrNoWall means that an id names no wall.
var ErrNoWall = errors.New("the wall has been removed")

// MostWalls is how many walls a world can hold.
const MostWalls = wall.Most

// ErrTooManyWalls refuses one more.
var ErrTooManyWalls = fmt.Errorf("there are %d walls, which is the most; join them into a mesh", MostWalls)

// walls is a run's walls.
type walls struct {
	all      []wall.Course // in order of creation
	lastID   WallID
	revision uint64

	set *wall.Set `saved:"-"` // a cache, which only the steps and searches read; nil after a change
}

func (w *walls) find(id WallID) (int, bool) {
	return slices.BinarySearchFunc(w.all, id, func(c wall.Course, id WallID) int { return cmp.Compare(c.ID, id) })
}

// launch returns the course that a wall takes from a time on.
func (w *walls) launch(values Wall, now float64) wall.Course {
	w.revision++
	w.set = nil
	return wall.Course{Wall: values, Since: now, Revision: w.revision}
}

func (w *walls) receive(given scene.Impulses) {
	for id, impulse := range given {
		if at, found := w.find(id); found {
			w.all[at].Impulse = w.all[at].Impulse.Add(impulse)
		}
	}
}

func (s *Sim) wallSet() *wall.Set {
	w := &s.run.walls
	if box := geom.NewBox(s.setup.Space); w.set == nil || w.set.Box != box {
		w.set = wall.NewSet(w.all, &box, &s.run.bodies.Materials)
	}
	return w.set
}

// NextWallID returns the id that the next AddWall gives. Ids are consecutive.
func (s internals) NextWallID() WallID { return s.run.walls.lastID + 1 }

// AddWall adds a wall. It ignores its ID and Impulse. The next Step puts the bodies that lie in it out of it.
func (s *Sim) AddWall(values Wall) (WallID, error) {
	w := &s.run.walls
	if err := values.Validate(); err != nil {
		return 0, err
	}
	if len(w.all) == MostWalls {
		return 0, ErrTooManyWalls
	}
	w.lastID++
	values.ID, values.Impulse = w.lastID, Vec3{}
	w.all = append(w.all, w.launch(values, s.Time()))
	return w.lastID, nil
}

// Wall returns a copy of a wall as it is now.
func (s *Sim) Wall(id WallID) (Wall, bool) {
	at, found := s.run.walls.find(id)
	if !found {
		return Wall{}, false
	}
	return s.run.walls.all[at].At(s.Time()), true
}

// EditWall has change alter a copy of a wall, and stores the result if it is valid. ID and Impulse cannot be changed.
func (s *Sim) EditWall(id WallID, change func(*Wall)) error {
	w := &s.run.walls
	at, found := w.find(id)
	if !found {
		return ErrNoWall
	}
	course := &w.all[at]
	before := course.At(s.Time())
	after := before
	change(&after)
	if err := after.Validate(); err != nil {
		return err
	}
	after.ID, after.Impulse = id, before.Impulse
	for _, values := range [...]*Wall{&before, &course.Wall} {
		values.Color, values.Opacity, values.Hidden, values.Tag = after.Color, after.Opacity, after.Hidden, after.Tag
	}
	if after != before {
		*course = w.launch(after, s.Time())
	}
	return nil
}

// RemoveWall ends a wall and returns its last values. It reports false if the wall was gone already.
func (s *Sim) RemoveWall(id WallID) (Wall, bool) {
	last, found := s.Wall(id)
	if found {
		w := &s.run.walls
		at, _ := w.find(id)
		w.all, w.set = slices.Delete(w.all, at, at+1), nil
	}
	return last, found
}

// Walls yields the walls in order of creation. The loop must not add or remove any.
func (s *Sim) Walls() iter.Seq[Wall] {
	return func(yield func(Wall) bool) {
		for i := 0; i < len(s.run.walls.all) && yield(s.run.walls.all[i].At(s.Time())); i++ {
		}
	}
}

// RaycastWalls returns the first wall that a ray meets and the distance to it. It passes over solids that hold its start.
func (s *Sim) RaycastWalls(from, direction Vec3) (id WallID, distance float64, ok bool) {
	set, unit := s.wallSet(), direction.Normalize()
	if set == nil || !from.InRange() || !direction.InRange() || unit == (Vec3{}) {
		return 0, 0, false
	}
	place, distance := set.Raycast(wall.Moment{Start: s.Time()}, from, unit, func(*wall.Placed) bool { return true })
	if distance == geom.Never {
		return 0, 0, false
	}
	return set.All[place].ID, distance, true
}
