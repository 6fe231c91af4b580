package controls

import (
	"fmt"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api/schema"
	"rubble/scripting/scenario/internal/stage"
)

// Saver writes the params file, and sees that no tuning is lost without a word.
type Saver struct {
	Stage     *stage.Stage
	Write     func(path, text string) error
	Refusal   error // why nothing can be written, or nil
	OwnParams bool  // SCENARIO.params is read, though the user did not name it
}

// Save carries out a SaveParams.
func (v *Saver) Save() {
	s := v.Stage
	count, err := 0, v.Refusal
	if s.Run.Script == nil {
		err = stage.ErrNotLoaded
	} else if err == nil {
		count, err = s.Loader.Tuning.Save(s.Run.Script, s.Run.Declared, v.Write)
	}
	if err != nil {
		s.Console.Warn("Not saved: " + err.Error())
		return
	}
	s.Console.Tell(frame.NoticeLine, fmt.Sprintf("Saved %s to %s", schema.Count(count, "tuned value"), s.Loader.Tuning.File.Path))
}

// Unsaved describes the tuning that would be lost if the scenario ended now.
func (v *Saver) Unsaved() []string {
	if v.Refusal != nil {
		return nil
	}
	return v.Stage.Loader.Tuning.Unsaved(v.Stage.Run.Script, v.Stage.Run.Declared)
}

// Rescue keeps the unsaved tuning of a scenario that ends without the user having been asked about it.
func (v *Saver) Rescue() {
	s, unsaved := v.Stage, v.Unsaved()
	if len(unsaved) == 0 {
		return
	}
	lost := "The tuning was not saved (" + strings.Join(unsaved, "; ") + ")"
	if path, err := s.Loader.Tuning.Rescue(s.Run.Script, s.Run.Declared, v.Write); err != nil {
		s.Console.Warn(lost + ", and cannot be kept: " + err.Error())
	} else {
		s.Console.Warn(lost + ". To go on with it, run with --params " + path)
	}
}

// Settle sees to the tuning of a run that has ended. The window's last commands count too, as a long step may have
// kept them waiting.
func (v *Saver) Settle(waiting []frame.Command, discard bool) {
	if v.Stage.Run.Script == nil || v.Refusal != nil {
		return
	}
	for _, command := range waiting {
		switch command := command.(type) {
		case frame.SetControl:
			setEnded(v.Stage, command)
		case frame.ResetControl:
			resetEnded(v.Stage, command.Name)
		case frame.SaveParams:
			v.Save()
		}
	}
	if !discard {
		v.Rescue()
	}
}

// Announce tells of a params file that the user did not name, and of the values in it that were ignored.
func (v *Saver) Announce() {
	s := v.Stage
	if file := &s.Loader.Tuning.File; !file.Named && len(file.Values) > 0 {
		s.Console.Tell(frame.NoticeLine, "Using the tuned values in "+file.Path)
	}
	if v.OwnParams && !s.Loader.Machine.IsReplay() {
		v.announceRescued()
	}
	for _, reason := range s.Loader.Tuning.Rejected(s.Run.Script) {
		s.Console.Warn(strings.Replace(reason, ": ", ": ignored: ", 1))
	}
}

// announceRescued tells of tuning that earlier runs have kept aside, as a window may have had no terminal to say so.
func (v *Saver) announceRescued() {
	latest, count := v.Stage.Loader.Tuning.Rescued()
	if count == 0 {
		return
	}
	if count > 1 {
		latest += fmt.Sprintf(", the latest of %d such files", count)
	}
	v.Stage.Console.Warn("An earlier run left unsaved tuning in " + latest +
		". Name it with --params to go on with it, or delete it")
}
