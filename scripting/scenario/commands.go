package scenario

import (
	"errors"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/body"
	"rubble/scripting/files"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/internal/history"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
)

// input is everything that reaches a run from outside between two frames, as plain values.
type input struct {
	saved        bool // a file of the scenario
	threadsSaved bool
	commands     []frame.Command
}

func (in input) isEmpty() bool { return !in.saved && !in.threadsSaved && len(in.commands) == 0 }

// apply is the only way in for an input, and has one fixed order, so that a replay can repeat it.
// It returns an error only if that ends the run.
func (s *session) apply(in input) error {
	if in.isEmpty() {
		return nil
	}
	defer func() { s.run.Camera.Track() }()
	if in.saved || in.threadsSaved {
		s.note(history.Changed)
	}
	if in.threadsSaved && len(s.threadSettings.paths) > 0 {
		if err := s.survive(threadsFailure, s.loadThreadSettings(true)); err != nil {
			return err
		}
	}
	if in.saved {
		s.expectChange()
		if err := s.reload(saveFailure, load.Request{Saved: true}); err != nil {
			return err
		}
	}
	params := paramChanges{}
	for _, command := range joinSeeks(in.commands) {
		s.note(changeBy(command))
		if seesParams(command) {
			if err := s.changeParams(params); err != nil {
				return err
			}
		}
		if err := s.handle(command, params); err != nil {
			return err
		}
	}
	return s.changeParams(params)
}

func (s *session) handle(command frame.Command, params paramChanges) error {
	s.noteInJournal(command)
	switch command := command.(type) {
	case frame.TogglePause:
		if !s.halted() { // a run that an error halted goes on only after a good load
			s.playback.handle(command)
		}
	case frame.StepOnce:
		if !s.halted() {
			return s.stepOnce()
		}
	case frame.SeekTime:
		return s.seek(history.AtTime(command.Time))
	case frame.SeekFrame:
		return s.seekBy(command.By)
	case frame.SetTimeScale:
		s.playback.handle(command)
	case frame.MoveCamera, frame.Follow:
		s.run.Camera.Handle(command)
	case frame.Restart:
		return s.restart()
	case frame.Open:
		return s.openAnother(command)
	case frame.HoldWorker:
		_, err := s.sim.Hold(sim.WorkerName(command.Worker))
		s.reportStep(err)
	case frame.AdvanceWorker:
		s.reportStep(s.hand.AdvanceWorker(command.Worker))
	case frame.ReleaseWorker:
		s.sim.Release(sim.WorkerName(command.Worker))
	case frame.BreakDeadlock:
		s.sim.BreakDeadlock()
	case frame.Watch, frame.HoldThreads, frame.StepThread, frame.SeekStep, frame.PlayOrder:
		return s.stepByHand(command)
	case frame.SetControl:
		s.expectChange()
		s.tune(command.Name, command, s.setControl(command.Name, command.Value, params))
	case frame.ResetControl:
		s.expectChange()
		s.tune(command.Name, command, s.resetControl(command.Name, params))
	case frame.SaveParams:
		s.save()
	case frame.SaveCheckpoint:
		s.saveOwnCheckpoint()
	case frame.LoadCheckpoint:
		return s.loadOwnCheckpoint()
	case frame.Evaluate:
		s.evaluate(command.Line)
		s.names.forget()
		return s.setAsAsked()
	case frame.EditBody:
		s.console.Refuse(s.editBody(command))
	case frame.Select:
		s.selected = command.Body
	case frame.Grab:
		s.throw(world.Vec3{})
		if body, alive := s.sim.Body(command.Body); alive {
			s.selected, s.drag = body.ID, run.Grab(body)
		}
	case frame.Drag:
		s.console.Refuse(s.drag.MoveTo(s.sim, command.To, s.playback.paused || s.halted()))
	case frame.Throw:
		s.throw(command.Velocity)
	case frame.Key:
		return s.key(command)
	case frame.Pointer:
		s.keys.Pointer = command
	case frame.ScriptDrag:
		return s.scriptDrag(command)
	case frame.Click:
		if !s.halted() {
			return s.hook(s.run.Script.Click(command.From, command.Dir))
		}
	}
	return nil
}

func (s *session) editBody(edit frame.EditBody) error {
	change, err := body.ParseEdit(edit.Field, edit.Value, s.run.IsFlat())
	if err != nil {
		return err
	}
	return s.sim.Edit(edit.Body, change)
}

func (s *session) throw(velocity world.Vec3) {
	s.console.Refuse(s.drag.Throw(s.sim, velocity, s.playback.paused, func() float64 {
		return machine.Pace(s.machine, s.frameSeconds(s.playback))
	}))
}

// reportStep takes what holding or advancing a worker returned. If that failed the user is told, and the run goes on.
func (s *session) reportStep(err error) {
	switch {
	case err == nil:
		s.stepRefusal = ""
	case err.Error() == s.stepRefusal: // once is enough for the terminal
		s.console.Refuse(err)
	default:
		s.stepRefusal = err.Error()
		s.console.Warn(s.stepRefusal)
	}
}

// evaluate runs a line from the prompt. It also works while an error halts the run, to help find the cause.
func (s *session) evaluate(line string) {
	if files.IsBlank(line) {
		return
	}
	s.console.Log(frame.InputLine, line)
	if s.run.Script == nil {
		s.console.Log(frame.ErrorLine, errNotLoaded.Error())
		return
	}
	result, err := s.run.Script.Evaluate(line)
	s.machine.Note(err)
	switch fault, isScript := errors.AsType[*sandbox.Error](err); {
	case isScript && fault.File == api.PromptFile:
		s.console.Log(frame.ErrorLine, fault.Message)
	case err != nil:
		s.console.Log(frame.ErrorLine, err.Error())
	case result != "":
		s.console.Log(frame.ResultLine, result)
	}
}
