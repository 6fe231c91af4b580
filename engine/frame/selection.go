package frame

import "rubble/engine/world"

// Selection is the body that the user inspects. Its ID is 0 if there is none.
type Selection struct {
	ID              world.ID
	Pos, Vel, Spin  world.Vec3
	Radius, Mass    float64
	Tag, Material   string
	Fixed, Attracts bool
	Data            string // the script's own values, as the console shows them; "" if there are none
	Followed        bool   // by the camera
	Grabbed         bool   // by the pointer
}
