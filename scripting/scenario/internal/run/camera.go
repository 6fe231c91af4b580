package run

import (
	"cmp"
	"math"

	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/portable"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/load"
)

// fromAbove is the direction from the bodies to the default camera.
var fromAbove = world.Vec3{X: 0.36, Y: 0.38, Z: 0.85}.Normalize()

// flatMargin is how much higher the default view of a flat world is than what it frames.
const flatMargin = 1.08

// Camera is the view. What the script has not set, and the user has not moved, is chosen to frame the bodies.
type Camera struct {
	camera.Camera
	sim           *sim.Sim   `saved:"shared"`
	Edits         uint64     `saved:"shared"` // counts the changes that a window must take up
	placed, aimed bool       // the script set Position, Target
	moved         bool       // by the user, since the script last set it
	chosen        bool       `saved:"-"` // the user has said which body it follows
	flat          bool       // the world was flat when the settings last changed
	anchor        world.Vec3 // where the followed body was last seen
}

func newCamera(simulation *sim.Sim) Camera {
	c := Camera{sim: simulation, Camera: camera.Camera{Fov: camera.DefaultFov}}
	c.frameBodies()
	return c
}

// restart keeps the user's view, unless another scenario begins.
func (c *Camera) restart(another bool) {
	if another {
		c.moved = false
		c.Edits++
	}
	c.Follow, c.Fov = 0, camera.DefaultFov
	c.placed, c.aimed, c.chosen = false, false, false
}

// configure applies the camera's part of a change of settings, which has led to those in force.
func (c *Camera) configure(changes, inForce api.Settings) {
	before, reframe := c.Camera, false
	if flat := inForce.IsFlat(); flat != c.flat {
		c.flat, c.moved, reframe = flat, false, true
	}
	c.Orthographic = inForce.IsOrthographic()
	for _, part := range []struct {
		name  string
		point *world.Vec3
		isSet *bool
	}{{"camera.position", &c.Position, &c.placed}, {"camera.target", &c.Target, &c.aimed}} {
		if value, named := changes[api.Path{Name: part.name}]; named {
			*part.isSet, c.moved, reframe = value.IsSet(), false, reframe || !value.IsSet()
			if value.IsSet() {
				*part.point = value.Vector
			}
		}
	}
	if fov, named := changes[api.Path{Name: "camera.fov"}]; named {
		c.Fov = cmp.Or(fov.Number, camera.DefaultFov)
	}
	if follow, named := changes[api.Path{Name: "camera.follow"}]; named && follow.Body != c.Follow {
		c.chosen = false
		c.follow(follow.Body, changes.Get("camera.position").IsSet(), changes.Get("camera.target").IsSet())
	}
	if reframe {
		c.frameBodies()
	}
	c.keepApart()
	if c.Camera != before {
		c.Edits++
	}
}

// follow aims at a body, and moves so as to keep the view's direction and distance.
func (c *Camera) follow(id world.ID, keepPosition, keepTarget bool) {
	body, alive := c.sim.Body(id)
	if !alive {
		c.Follow = 0
		return
	}
	c.Follow, c.anchor = id, body.Pos
	if keepTarget {
		return
	}
	if !keepPosition {
		c.Position = c.Position.Add(body.Pos.Sub(c.Target))
	}
	c.Target = body.Pos
}

// Track moves with the followed body. When that goes, the camera stays where it is.
func (c *Camera) Track() {
	if c.Follow == 0 {
		return
	}
	body, alive := c.sim.Body(c.Follow)
	if !alive {
		c.Follow = 0
		return
	}
	shift := body.Pos.Sub(c.anchor)
	c.Position, c.Target, c.anchor = c.Position.Add(shift), c.Target.Add(shift), body.Pos
}

// Handle carries out a MoveCamera or a Follow.
func (c *Camera) Handle(command frame.Command) {
	switch command := command.(type) {
	case frame.MoveCamera:
		to := command.Camera
		c.Position, c.Target, c.moved = to.Position, to.Target, true
		if to.Follow != c.Follow {
			c.follow(to.Follow, true, true)
		}
	case frame.Follow:
		c.Track()
		c.follow(command.Body, false, false)
		c.chosen = true
		c.Edits++
	}
}

func (c *Camera) frameBodies() {
	if c.moved || c.placed && c.aimed {
		return
	}
	before := c.Camera
	centre, radius := extentWithWalls(c.sim)
	away := fromAbove.Scale(radius / portable.Sin(c.Fov*math.Pi/360))
	if space := c.sim.Settings().Space; space.Flat {
		if space.Boundary != world.Open {
			centre, radius = world.Vec3{}, max(space.Size.Y, space.Size.X/camera.Narrowest)/2
		}
		away = world.Vec3{Z: flatMargin * radius / portable.Tan(c.Fov*math.Pi/360)}
	}
	if !c.aimed && c.Follow == 0 {
		c.Target = centre
	}
	if !c.placed {
		c.Position = c.Target.Add(away)
	}
	c.keepApart()
	if c.Camera != before {
		c.Edits++
	}
}

// keepApart gives a camera that stands on its target something to look at.
func (c *Camera) keepApart() {
	if c.Position == c.Target {
		c.Target.Z -= max(1, math.Abs(c.Target.Z)/1024)
	}
}

// extentWithWalls widens extent to hold the walls that have bounds.
func extentWithWalls(simulation *sim.Sim) (centre world.Vec3, radius float64) {
	centre, radius = extent(simulation)
	walls := load.LayOut(simulation.Walls(), simulation.Space())
	if walls == nil {
		return centre, radius
	}
	bounds, found := walls.Bounds()
	way, reach := bounds.Middle().Sub(centre), float64(bounds.Hi.Sub(bounds.Lo).Length()/2)
	switch distance := way.Length(); {
	case !found || simulation.Len() > 0 && distance+reach <= radius:
		return centre, radius
	case simulation.Len() == 0 && reach > 0 || distance+radius <= reach:
		return bounds.Middle(), reach
	default:
		both := float64((distance + reach + radius) / 2)
		return centre.AddScaled(way.Normalize(), both-radius), both
	}
}

// extent returns a sphere around the bodies, with room for a few of them to move in; without any, around the box.
func extent(simulation *sim.Sim) (centre world.Vec3, radius float64) {
	space := simulation.Space()
	box := space.Size.Length() / 2
	if simulation.Len() == 0 {
		return world.Vec3{}, box
	}
	far := math.Inf(1)
	lo, hi := world.Vec3{X: far, Y: far, Z: far}, world.Vec3{X: -far, Y: -far, Z: -far}
	for body := range simulation.All() {
		p := body.Pos
		lo = world.Vec3{X: min(lo.X, p.X), Y: min(lo.Y, p.Y), Z: min(lo.Z, p.Z)}
		hi = world.Vec3{X: max(hi.X, p.X), Y: max(hi.Y, p.Y), Z: max(hi.Z, p.Z)}
	}
	centre = lo.Add(hi).Scale(0.5)
	smallest := far
	for body := range simulation.All() {
		radius, smallest = max(radius, body.Pos.Sub(centre).Length()+body.Radius), min(smallest, body.Radius)
	}
	room := 10 * smallest
	if space.Boundary != world.Open && room >= box/2 {
		return world.Vec3{}, max(box, centre.Length()+radius)
	}
	return centre, max(radius, room)
}

// settings returns the view as camera() reads it back.
func (c *Camera) settings() api.Settings {
	c.Track()
	settings := api.Settings{}
	settings.Put("camera.position", api.VectorValue(c.Position))
	settings.Put("camera.target", api.VectorValue(c.Target))
	settings.Put("camera.fov", api.NumberValue(c.Fov))
	settings.Put("camera.follow", api.BodyValue(c.Follow))
	return settings
}
