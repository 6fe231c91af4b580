package scenario

import (
	"errors"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/history"
)

var errNoHistory = errors.New("there is no past to go to, as the scenario has world { history = 0 }")

// travel is what the user has done along the time bar since the last frame.
type travel struct {
	tuned     []tuned // these hold wherever the user goes, or a slider would lose its value to the next drag
	retracing bool    // the run is at a kept frame, unchanged
}

// tuned is a SetControl or a ResetControl.
type tuned struct {
	name    string
	command frame.Command
}

// tune takes what came of a command for a control.
func (s *session) tune(name string, command frame.Command, err error) {
	if err != nil {
		s.console.Refuse(err)
		return
	}
	others := slices.DeleteFunc(s.travel.tuned, func(earlier tuned) bool { return earlier.name == name })
	s.travel.tuned = append(others, tuned{name, command})
}

// seek pauses the run at a kept frame. It returns an error only if that ends the run.
func (s *session) seek(to history.Place) error {
	if !s.keepsHistory() {
		s.console.Refuse(errNoHistory)
		return nil
	}
	s.playback.paused, s.playback.steps = true, 0
	if !s.halted() && !s.run.Left.Any() && s.history.WantsPresent(s.sim.Frame()) {
		s.history.Note(history.Changed)
		s.remember()
	}
	if err := s.goTo(to); err != nil {
		return err
	}
	params := paramChanges{}
	for _, again := range slices.Clone(s.travel.tuned) {
		if err := s.handle(again.command, params); err != nil {
			return err
		}
	}
	err := s.changeParams(params)
	s.travel.retracing = !s.history.Marks.Pending(s.setup())
	return err
}

// seekBy passes over the frames that are not kept.
func (s *session) seekBy(frames int) error {
	now := s.sim.Frame()
	if frames > 0 {
		return s.seek(history.AtFrame(max(now+uint64(frames), s.history.After(now))))
	}
	return s.seek(history.AtFrame(now - min(now, uint64(-frames))))
}

// stepOnce keeps the future if a frame would only repeat it.
func (s *session) stepOnce() error {
	if now := s.sim.Frame(); s.travel.retracing && s.playback.paused && s.history.After(now) > now {
		return s.seekBy(1)
	}
	s.travel.retracing = false
	s.playback.handle(frame.StepOnce{})
	return nil
}

// joinSeeks makes one of several seeks in a row, as a drag sends them faster than they are carried out.
func joinSeeks(commands []frame.Command) (joined []frame.Command) {
	for _, command := range commands {
		last := len(joined) - 1
		if last < 0 {
			joined = append(joined, command)
			continue
		}
		_, wasTime := joined[last].(frame.SeekTime)
		_, isTime := command.(frame.SeekTime)
		before, wasFrames := joined[last].(frame.SeekFrame)
		now, isFrames := command.(frame.SeekFrame)
		switch {
		case wasTime && isTime:
			joined[last] = command
		case wasFrames && isFrames && (before.By < 0) == (now.By < 0):
			joined[last] = frame.SeekFrame{By: before.By + now.By}
		default:
			joined = append(joined, command)
		}
	}
	return joined
}
