package hand

import (
	"rubble/engine/frame"
	"rubble/engine/threading"
	"rubble/scripting/api"
)

// scriptThreads is the threads that the script has started.
type scriptThreads struct {
	past
	script *api.Script
	player Player
}

func (s *scriptThreads) show() frame.Stepping {
	group := s.script.Threads()
	view := group.View()
	shown := group.Show(&view)
	shown.Held = group.Held()
	for i, stand := range view.Stands {
		switch {
		case i > 0 && stand.State != threading.Ended && !shown.Held: // the buttons would flicker
			shown.Columns[i].Ways = []string{""}
		case stand.State == threading.Asleep:
			shown.Columns[i].Ways = []string{"let time pass"}
		}
	}
	if err := group.Failure(); err != nil {
		shown.Finding, shown.IsFault = "error: "+err.Error(), true
	} else if group.Deadlocked() {
		shown.Finding, shown.IsFault = "deadlock: these threads wait for each other, and stay so until a restart", true
	}
	shown = s.or(shown)
	shown.CannotUndo = s.player.CannotUndo()
	return shown
}

// hold also pauses the run, or else its hooks would take steps in between.
func (s *scriptThreads) hold(on bool) error {
	s.player.SetPaused(on)
	return failure(s.script.HoldThreads(on))
}

func (s *scriptThreads) step(column int, name string, way int) error {
	group := s.script.Threads()
	if !group.Held() {
		if err := s.hold(true); err != nil {
			return err
		}
	}
	switch stand := group.View().Stands[column]; stand.State {
	case threading.Asleep:
		s.player.RunFor(stand.Sleep)
	case threading.CanStep:
		s.add(s.show())
		return failure(s.script.StepThread(name, way))
	}
	return nil
}
