package run

import (
	"rubble/engine/frame"
	"rubble/scripting/api"
)

// User is what a script knows of the keys and the pointer. It outlasts a restart, as a key may be held through one.
type User struct {
	Held    map[string]bool // as the script was last told
	Pointer frame.Pointer   // zero until a window has told it
}

func (r *Run) KeyDown(name string) bool { return r.host.User.Held[name] }

func (r *Run) Pointer() frame.Pointer {
	at := r.host.User.Pointer
	if at == (frame.Pointer{}) {
		r.Camera.Track()
		at.From, at.Dir = new(r.Camera.View(1)).Cast(0.5, 0.5)
	}
	return at
}

func (r *Run) Set(name string, value api.Value) {
	if r.Asked == nil {
		r.Asked = map[string]api.Value{}
	}
	r.Asked[name] = value
}
