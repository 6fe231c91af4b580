package scenario

import (
	"errors"
	"math"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/hand"
)

// stepByHand carries out a command of the stepping view. It returns an error only if that ends the run.
func (s *session) stepByHand(command frame.Command) error {
	view, isReal := s.hand.OnScriptThreads()
	_, steps := command.(frame.StepThread)
	if steps && view.InPast && view.CannotUndo == "" {
		if arrived, err := s.rewind(view); !arrived {
			return err
		}
	}
	entry := s.entryFor(command, view.Done)
	err := s.hand.Handle(command)
	_, holds := command.(frame.HoldThreads)
	if _, failed := errors.AsType[hand.Failure](err); isReal && (steps || holds) && (err == nil || failed) {
		s.journal.add(entry)
	}
	switch failure, failed := errors.AsType[hand.Failure](err); {
	case failed && !s.halted():
		return s.hook(failure.Err)
	case err != nil:
		return s.survive(commandFailure, err)
	}
	return nil
}

// handPlayer implements hand.Player.
type handPlayer struct{ *session }

func (p handPlayer) SetPaused(paused bool) { p.playback.paused, p.playback.steps = paused, 0 }

func (p handPlayer) RunFor(time float64) {
	const mostFrames = 3600
	if p.playback.paused {
		p.playback.steps = int(min(math.Ceil(time/p.sim.Space().Dt*(1-1e-9)), mostFrames))
	}
}

// Timeline is that of the simulation, and then the lanes of the script's own threads.
func (s *Scenario) Timeline(lanes []frame.Lane, since time.Duration) []frame.Lane {
	lanes = s.session.sim.Timeline(lanes, since)
	if script := s.session.run.Script; script != nil {
		lanes = script.Threads().AppendLanes(lanes, since)
	}
	return lanes
}
