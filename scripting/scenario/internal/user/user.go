// Package user carries out what a user does to the bodies and the script: keys, clicks, drags, edits and the prompt.
package user

import (
	"errors"
	"slices"
	"time"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/body"
	"rubble/scripting/files"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
	"rubble/scripting/scenario/internal/stage"
)

// User is the selection, and what the script has heard of the keys and the pointer.
type User struct {
	Selected world.ID

	stage    *stage.Stage
	dragging bool            // the script has heard a drag start, and not end
	owed     []frame.Command // releases of which it has yet to be told
	names    []string        // that the prompt completes; listing them for every frame would be slow
	listed   time.Time
}

// New returns the user of a stage.
func New(on *stage.Stage) *User { return &User{stage: on} }

// Handle carries out a command, and passes over those of other parts. It returns an error only if that ends the run.
func (u *User) Handle(command frame.Command) error {
	s := u.stage
	switch command := command.(type) {
	case frame.Evaluate:
		u.evaluate(command.Line)
		u.ForgetNames()
		return s.SetAsAsked()
	case frame.EditBody:
		change, err := body.ParseEdit(command.Field, command.Value, s.Run.IsFlat())
		if err == nil {
			err = s.Sim.Edit(command.Body, change)
		}
		s.Console.Refuse(err)
	case frame.Select:
		u.Selected = command.Body
	case frame.Grab:
		u.throw(world.Vec3{})
		if body, alive := s.Sim.Body(command.Body); alive {
			u.Selected, s.Drag = body.ID, run.Grab(body)
		}
	case frame.Drag:
		s.Console.Refuse(s.Drag.MoveTo(s.Sim, command.To, s.Playback.Paused || s.Halted()))
	case frame.Throw:
		u.throw(command.Velocity)
	case frame.Key:
		return u.key(command)
	case frame.Pointer:
		s.User.Pointer = command
	case frame.ScriptDrag:
		return u.scriptDrag(command)
	case frame.Click:
		if !s.Halted() {
			return s.AfterHook(s.Run.Script.Click(command.From, command.Dir))
		}
	}
	return nil
}

func (u *User) throw(velocity world.Vec3) {
	s := u.stage
	s.Console.Refuse(s.Drag.Throw(s.Sim, velocity, s.Playback.Paused, func() float64 {
		return machine.Pace(s.Loader.Machine, s.FrameSeconds(s.Playback))
	}))
}

// key tells the script of a key. A release that comes while an error halts the run is kept for later,
// or the script would take the key to be held for ever.
func (u *User) key(key frame.Key) error {
	s := u.stage
	if !s.Halted() {
		s.User.Held[key.Name] = key.Down
		return s.AfterHook(s.Run.Script.Key(key.Name, key.Down))
	}
	if !key.Down && s.User.Held[key.Name] && !slices.Contains(u.owed, frame.Command(key)) {
		u.owed = append(u.owed, key)
	}
	return nil
}

// scriptDrag tells the script of a drag whose start it has heard. Its end is kept like a key's release.
func (u *User) scriptDrag(drag frame.ScriptDrag) error {
	s, ends := u.stage, drag.Phase == frame.DragEnd
	s.User.Pointer = frame.Pointer{From: drag.From, Dir: drag.Dir, Down: !ends}
	switch {
	case !u.dragging && drag.Phase != frame.DragStart:
	case !s.Halted():
		u.dragging = !ends
		return s.AfterHook(s.Run.Sketch.Dragging(func() error { return s.Run.Script.Drag(drag.Phase, drag.From, drag.Dir) }))
	case ends:
		u.owed = append(u.owed, drag)
	}
	return nil
}

// Release tells the script of the releases that it is owed, and then of those of some more keys.
func (u *User) Release(keys ...string) error {
	owed := u.owed
	u.owed = nil
	for _, name := range keys {
		owed = append(owed, frame.Key{Name: name})
	}
	for _, release := range owed {
		if err := u.Handle(release); err != nil {
			return err
		}
	}
	return nil
}

// Restart forgets what the old script was owed, as the new one has heard of no press.
func (u *User) Restart() {
	for _, release := range u.owed {
		if key, isKey := release.(frame.Key); isKey {
			delete(u.stage.User.Held, key.Name)
		}
	}
	u.owed, u.dragging = nil, false
}

// evaluate runs a line from the prompt. It also works while an error halts the run, to help find the cause.
func (u *User) evaluate(line string) {
	if files.IsBlank(line) {
		return
	}
	console, script := &u.stage.Console, u.stage.Run.Script
	console.Log(frame.InputLine, line)
	if script == nil {
		console.Log(frame.ErrorLine, stage.ErrNotLoaded.Error())
		return
	}
	result, err := script.Evaluate(line)
	u.stage.Loader.Machine.Note(err)
	switch fault, isScript := errors.AsType[*sandbox.Error](err); {
	case isScript && fault.File == api.PromptFile:
		console.Log(frame.ErrorLine, fault.Message)
	case err != nil:
		console.Log(frame.ErrorLine, err.Error())
	case result != "":
		console.Log(frame.ResultLine, result)
	}
}

// Names returns what the prompt completes from. The list is at most a second old.
func (u *User) Names() []string {
	if script := u.stage.Run.Script; script != nil && time.Since(u.listed) > time.Second {
		u.names, u.listed = script.Names(), time.Now()
	}
	return u.names
}

// ForgetNames follows whatever may have changed them.
func (u *User) ForgetNames() { u.names, u.listed = nil, time.Time{} }

// Selection describes the selected body, if it is alive.
func (u *User) Selection(followed world.ID) frame.Selection {
	body, alive := u.stage.Sim.Body(u.Selected)
	if !alive {
		return frame.Selection{}
	}
	return frame.Selection{
		ID: body.ID, Pos: body.Pos, Vel: body.Vel, Spin: body.Spin, Radius: body.Radius, Mass: body.Mass,
		Tag: body.Tag, Material: body.Material, Label: body.Label, Fixed: body.Fixed, Attracts: body.Attracts,
		Data: u.stage.Run.Script.ShowData(body.ID), Followed: followed == body.ID, Grabbed: u.stage.Drag.Body == body.ID,
	}
}
