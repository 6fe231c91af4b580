package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/run"
)

const mostCompared = 4

// comparison is the copies that run beside a scenario, each with its own value of one param. They have no loop of
// their own: the scenario's gives them its inputs and its frames. They share its machine, so they replay with it.
type comparison struct {
	name   string
	copies atomic.Pointer[[]*Scenario] // an interruption reads it from another goroutine
}

func (c *comparison) all() []*Scenario {
	if copies := c.copies.Load(); copies != nil {
		return *copies
	}
	return nil
}

func splitCompared(list string) ([]string, error) {
	values := strings.Split(list, ",")
	if len(values) < 2 || len(values) > mostCompared {
		return nil, fmt.Errorf("%q cannot be compared; give 2 to %d values, with commas between them", list, mostCompared)
	}
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
	}
	return values, nil
}

// Copies returns those of a comparison, for reading: one for each value after the first.
func (s *Scenario) Copies() []*Scenario { return s.compared.all() }

// openCompared opens the session, and the copies that the options ask for.
func (s *Scenario) openCompared() error {
	if s.options.Compare == "" {
		return s.session.open()
	}
	name, values, err := s.options.compared()
	if err != nil {
		return err
	}
	s.session.console.Label = name + " = " + values[0] + ": "
	if err = s.session.open(); err == nil {
		err = s.openCopies(name, values[1:], s.session.rules)
	}
	// The values went in as those of --set do.
	if usage, is := errors.AsType[*UsageError](err); is && strings.Contains(usage.Message, name) {
		usage.Message = strings.Replace(usage.Message, "--set:", "--compare:", 1)
	}
	return err
}

// openCopies leaves those that it has opened even after an error.
func (s *Scenario) openCopies(name string, values []string, first rules) error {
	main := s.session
	main.preview.end()
	s.compared.name, main.preview.refused = name, true
	options := Options{Source: main.loader.Source, Limits: main.loader.Limits, Pictured: main.console.Shown, BeforeAdding: s.options.BeforeAdding}
	for _, value := range values {
		own, err := newSession(options, machine.Guest{Machine: main.machine}, rules{survives: first.survives, resumes: first.resumes, window: main.window})
		if err != nil {
			return err
		}
		own.loader.Plugins, own.loader.Tuning = main.loader.Plugins, main.loader.Tuning.With(name, value, main.run.Script)
		own.loader.Reading, own.threadSettings.paths = main.loader.Reading, main.threadSettings.paths
		own.console.Parent, own.console.Label = &main.console, name+" = "+value+": "
		other := newScenario(Options{}, own, liveInputs{})
		s.compared.copies.Store(new(append(slices.Clone(s.compared.all()), other)))
		if err := own.open(); err != nil {
			return other.blame(err)
		}
		own.survives = main.survives
	}
	return nil
}

// blame says which copy an error is of, as a script's error has no room for that.
func (s *Scenario) blame(err error) error {
	if err != nil && !IsUsage(err) {
		s.session.console.Warn("this copy has failed")
	}
	return err
}

func (s *Scenario) dropCopies() {
	for _, other := range s.compared.all() {
		other.session.close()
	}
	s.compared.copies.Store(nil)
	s.compared.name, s.session.console.Label, s.session.preview.refused = "", "", false
}

// compare carries out a Compare. It returns an error only if that ends the run.
func (s *Scenario) compare(asked frame.Compare) error {
	main := s.session
	if asked.Name == "" {
		s.dropCopies()
		return nil
	}
	values, first, err := main.checkCompared(asked)
	if err != nil {
		main.console.Refuse(err)
		return nil
	}
	s.dropCopies()
	if err := s.openCopies(asked.Name, values[1:], rules{}); err != nil {
		s.dropCopies()
		return main.survive(commandFailure, err)
	}
	before := main.run
	main.loader.Tuning.Touch(asked.Name, main.run.Script, main.run.Declared)
	main.console.Label = asked.Name + " = " + values[0] + ": "
	err = main.reload(commandFailure, load.Request{Fresh: true, Tuned: map[string]api.Value{asked.Name: first}})
	if main.run == before {
		s.dropCopies()
	}
	return err
}

func (s *session) checkCompared(asked frame.Compare) (values []string, first api.Value, err error) {
	if s.run.Script == nil || s.failures[saveFailure] != "" {
		return nil, first, errNotLoaded
	}
	p, err := s.run.Script.Param(asked.Name)
	if err != nil {
		return nil, first, err
	}
	if values, err = splitCompared(asked.Values); err != nil {
		return nil, first, err
	}
	for _, text := range slices.Backward(values) {
		if first, err = p.Parse(text); err != nil {
			break
		}
	}
	return values, first, err
}

// applyToAll gives an input to the session and to its copies. It returns an error only if that ends the run.
func (s *Scenario) applyToAll(in input) error {
	at := slices.IndexFunc(in.commands, func(command frame.Command) bool { _, is := command.(frame.Compare); return is })
	if at >= 0 {
		if err := s.applyToAll(input{in.saved, in.threadsSaved, in.commands[:at]}); err != nil {
			return err
		}
		if err := s.compare(in.commands[at].(frame.Compare)); err != nil {
			return err
		}
		return s.applyToAll(input{commands: in.commands[at+1:]})
	}
	main, copies := s.session, s.compared.all()
	if len(copies) == 0 || in.isEmpty() {
		return main.apply(in)
	}
	opened, playback, firstID := main.opened, main.playback, main.firstID
	if err := main.applyHolding(in, s.compared.name); err != nil {
		return err
	}
	if main.opened != opened {
		s.dropCopies()
		return nil
	}
	in.saved = in.saved && main.failures[saveFailure] == "" // its error has been told
	for _, other := range copies {
		own := other.session
		own.playback = playback
		if err := own.applyHolding(s.compared.inputOf(in, own.firstID-firstID), s.compared.name); err != nil {
			return other.blame(err)
		}
		own.console.Label = own.labelFor(s.compared.name) + ": "
	}
	main.console.Label = main.labelFor(s.compared.name) + ": "
	return nil
}

// applyHolding keeps a param's value through a save or a checkpoint, which would make it the same in all copies.
func (s *session) applyHolding(in input, name string) error {
	held, had := s.loader.Tuning.Params[name]
	if err := s.apply(in); err != nil || s.run.Script == nil {
		return err
	}
	_, gone := s.run.Script.Param(name)
	if had && gone == nil && (in.saved || slices.Contains(in.commands, frame.Command(frame.LoadCheckpoint{}))) {
		return s.changeParams(paramChanges{name: held.Value})
	}
	return nil
}

// inputOf returns what a copy gets of an input. Its ids lie higher by a shift.
func (c *comparison) inputOf(in input, shift world.ID) input {
	own := input{saved: in.saved, threadsSaved: in.threadsSaved}
	for _, command := range in.commands {
		switch command := command.(type) {
		case frame.SetControl:
			if command.Name == c.name {
				continue
			}
		case frame.ResetControl:
			if command.Name == c.name {
				continue
			}
		case frame.SaveParams, frame.SaveCheckpoint, frame.Open, frame.HoldWorker, frame.AdvanceWorker, frame.ReleaseWorker,
			frame.BreakDeadlock, frame.Watch, frame.HoldThreads, frame.StepThread, frame.SeekStep, frame.PlayOrder:
			continue
		}
		own.commands = append(own.commands, shifted(command, shift))
	}
	return own
}

// runCopies runs a frame of each that can.
func (s *Scenario) runCopies() error {
	for _, other := range s.compared.all() {
		other.lookout.ended = s.lookout.ended
		if other.session.halted() || other.Quit() {
			continue
		}
		if err := other.runFrame(); err != nil && !errors.Is(err, run.ErrBrokenOff) {
			return other.blame(err)
		}
	}
	return nil
}
