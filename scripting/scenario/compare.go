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
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/user"
)

const mostCompared = 4

// comparison is a session and any copies that run beside it, each with its own value of one param. They have no loop
// of their own: the scenario's gives them its inputs and its frames. They share its machine, so they replay with it.
type comparison struct {
	main   *session
	adding func(bodies int) // as in Options
	name   string
	copies atomic.Pointer[[]*runner] // an interruption reads it from another goroutine
}

func (c *comparison) all() []*runner {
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

// open opens the session, and the copies that the options ask for.
func (c *comparison) open(o *Options) error {
	if o.Compare == "" {
		return c.main.open(o.Resume)
	}
	name, values, err := o.compared()
	if err != nil {
		return err
	}
	c.main.Console.Label = name + " = " + values[0] + ": "
	if err = c.main.open(o.Resume); err == nil {
		err = c.openCopies(name, values[1:], o.Resume, o.Watch)
	}
	// The values went in as those of --set do.
	if usage, is := errors.AsType[*UsageError](err); is && strings.Contains(usage.Message, name) {
		usage.Message = strings.Replace(usage.Message, "--set:", "--compare:", 1)
	}
	return err
}

// openCopies leaves those that it has opened even after an error.
func (c *comparison) openCopies(name string, values []string, resume string, survives bool) error {
	main := c.main
	main.preview.End()
	c.name, main.preview.Refused = name, true
	options := Options{
		Source: main.Loader.Source, Limits: main.Loader.Limits, Pictured: main.Console.Shown, BeforeAdding: c.adding, Watch: survives,
	}
	for _, value := range values {
		own, err := newSession(options, machine.Guest{Machine: main.Loader.Machine}, main.Window)
		if err != nil {
			return err
		}
		own.Loader.Plugins, own.Loader.Tuning = main.Loader.Plugins, main.Loader.Tuning.With(name, value, main.Run.Script)
		own.Loader.Reading, own.watches.threadSettings.paths = main.Loader.Reading, main.watches.threadSettings.paths
		own.Console.Parent, own.Console.Label = &main.Console, name+" = "+value+": "
		other := newRunner(own, liveInputs{})
		c.copies.Store(new(append(slices.Clone(c.all()), other)))
		if err := own.open(resume); err != nil {
			return blame(other, err)
		}
		own.Failures.Survives = main.Failures.Survives
	}
	return nil
}

// blame says which copy an error is of, as a script's error has no room for that.
func blame(other *runner, err error) error {
	if err != nil && !IsUsage(err) {
		other.session.Console.Warn("this copy has failed")
	}
	return err
}

func (c *comparison) close() {
	c.dropCopies()
	c.main.close()
}

func (c *comparison) dropCopies() {
	for _, other := range c.all() {
		other.session.close()
	}
	c.copies.Store(nil)
	c.name, c.main.Console.Label, c.main.preview.Refused = "", "", false
}

// compare carries out a Compare. It returns an error only if that ends the run.
func (c *comparison) compare(asked frame.Compare) error {
	main := c.main
	if asked.Name == "" {
		c.dropCopies()
		return nil
	}
	values, first, err := checkCompared(main.Stage, asked)
	if err != nil {
		main.Console.Refuse(err)
		return nil
	}
	c.dropCopies()
	if err := c.openCopies(asked.Name, values[1:], "", false); err != nil {
		c.dropCopies()
		return main.Failures.Survive(stage.CommandFailure, err)
	}
	before := main.Run
	main.Loader.Tuning.Touch(asked.Name, main.Run.Script, main.Run.Declared)
	main.Console.Label = asked.Name + " = " + values[0] + ": "
	err = main.Reload(stage.CommandFailure, load.Request{Fresh: true, Tuned: map[string]api.Value{asked.Name: first}})
	if main.Run == before {
		c.dropCopies()
	}
	return err
}

func checkCompared(s *stage.Stage, asked frame.Compare) (values []string, first api.Value, err error) {
	if s.Run.Script == nil || s.Failures.Has(stage.SaveFailure) {
		return nil, first, stage.ErrNotLoaded
	}
	p, err := s.Run.Script.Param(asked.Name)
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

// apply gives an input to the session and to its copies. It returns an error only if that ends the run.
func (c *comparison) apply(in input) error {
	at := slices.IndexFunc(in.commands, func(command frame.Command) bool { _, is := command.(frame.Compare); return is })
	if at >= 0 {
		if err := c.apply(input{in.saved, in.threadsSaved, in.commands[:at]}); err != nil {
			return err
		}
		if err := c.compare(in.commands[at].(frame.Compare)); err != nil {
			return err
		}
		return c.apply(input{commands: in.commands[at+1:]})
	}
	main, copies := c.main, c.all()
	if len(copies) == 0 || in.isEmpty() {
		return main.apply(in)
	}
	opened, playback, firstID := main.opened, main.Playback, main.FirstID
	if err := applyHolding(main, in, c.name); err != nil {
		return err
	}
	if main.opened != opened {
		c.dropCopies()
		return nil
	}
	in.saved = in.saved && !main.Failures.Has(stage.SaveFailure) // its error has been told
	for _, other := range copies {
		own := other.session
		own.Playback = playback
		if err := applyHolding(own, c.inputOf(in, own.FirstID-firstID), c.name); err != nil {
			return blame(other, err)
		}
		own.Console.Label = labelFor(own, c.name) + ": "
	}
	main.Console.Label = labelFor(main, c.name) + ": "
	return nil
}

// applyHolding keeps a param's value through a save or a checkpoint, which would make it the same in all copies.
func applyHolding(s *session, in input, name string) error {
	held, had := s.Loader.Tuning.Params[name]
	if err := s.apply(in); err != nil || s.Run.Script == nil {
		return err
	}
	_, gone := s.Run.Script.Param(name)
	if had && gone == nil && (in.saved || slices.Contains(in.commands, frame.Command(frame.LoadCheckpoint{}))) {
		return s.ChangeParams(stage.ParamChanges{name: held.Value})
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
		own.commands = append(own.commands, user.Shifted(command, shift))
	}
	return own
}

// runFrame runs a frame of each copy that can. It breaks off when ended is closed.
func (c *comparison) runFrame(ended <-chan struct{}) error {
	for _, other := range c.all() {
		other.inbox.ended = ended
		if other.session.Halted() || other.Quit() {
			continue
		}
		if err := other.runFrame(func() error { return nil }); err != nil && !errors.Is(err, run.ErrBrokenOff) {
			return blame(other, err)
		}
	}
	return nil
}

func (c *comparison) settle() error {
	for _, other := range c.all() {
		other.session.PassOnNotices()
		if _, err := other.settle(func() bool { return false }); err != nil {
			return blame(other, err)
		}
	}
	return nil
}

// labelFor tells a run of a comparison by the value that it has now.
func labelFor(s *session, name string) string {
	if p, known := s.Loader.Tuning.Params[name]; known {
		return name + " = " + p.Value.String()
	}
	return name + " = " + s.Loader.Tuning.Set[name]
}

// draw adds the copies to the frame of the first run.
func (c *comparison) draw(f *frame.Frame) {
	copies := c.all()
	f.Compared, f.Label, f.Copies = c.name, "", slices.Grow(f.Copies[:0], len(copies))[:len(copies)]
	if len(copies) == 0 {
		return
	}
	f.Label, f.Energy.Copies = labelFor(c.main, f.Compared), make([][]frame.Sample, len(copies))
	for i, other := range copies {
		own, shift := &f.Copies[i], c.main.FirstID-other.session.FirstID
		other.session.draw(own, other.session.Run.Camera)
		own.Label, own.Opened, f.Energy.Copies[i] = labelFor(other.session, f.Compared), f.Opened, own.Energy.Samples
		for at := range own.Bodies {
			own.Bodies[at].ID += shift
		}
		own.Selected.ID = user.ShiftedID(own.Selected.ID, shift)
		for _, plot := range own.Plots {
			addCopy(f, i, plot)
		}
		if own.Error != "" && !strings.Contains(f.Error, own.Error) {
			f.Error = strings.TrimSpace(f.Error + "\n" + own.Label + ": " + own.Error)
		}
	}
}

func addCopy(f *frame.Frame, index int, plot frame.Plot) {
	at := slices.IndexFunc(f.Plots, func(first frame.Plot) bool { return first.Name == plot.Name })
	if at < 0 {
		at, f.Plots = len(f.Plots), append(f.Plots, frame.Plot{Name: plot.Name, Axes: plot.Axes})
	}
	if f.Plots[at].Copies == nil {
		f.Plots[at].Copies = make([][]frame.Sample, len(f.Copies))
	}
	f.Plots[at].Copies[index] = plot.Samples
}
