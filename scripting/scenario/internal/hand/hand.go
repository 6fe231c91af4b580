// Package hand is the state of the stepping view: which threads are on show, and what its commands do to them.
package hand

import (
	"errors"
	"fmt"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// returned is the subject for a function that the top level has returned, until that has been explored.
const returned = "The returned function"

// subject is some threads that can be stepped.
type subject interface {
	show() frame.Stepping
	// step is only given a way that the thread's column has.
	step(column int, name string, way int) error
	seek(by int) error
}

// Failure is the error of one of the script's threads, which halts the run. Any other error has changed nothing.
type Failure struct{ Err error }

func (f Failure) Error() string { return f.Err.Error() }

func failure(err error) error {
	if err == nil {
		return nil
	}
	return Failure{err}
}

// Player is what plays the run.
type Player interface {
	SetPaused(bool)
	// RunFor runs the frames of so much of the world's time, if the run is paused.
	RunFor(time float64)
	// CannotUndo says why the run cannot be played again up to one of the script's steps, or returns "".
	CannotUndo() string
}

// Hand steps the threads of a session. The zero value has no script yet.
type Hand struct {
	script  *api.Script
	chosen  string
	threads *scriptThreads
	workers *workers
	order   *order // nil unless an explored function is on show
}

// Adopt takes a script that has just been loaded. The threads stay held, unless it is another scenario's.
func (h *Hand) Adopt(script *api.Script, simulation *sim.Sim, player Player, another bool) {
	held := !another && h.script != nil && h.script.Threads().Held()
	if another || h.order != nil {
		h.chosen = ""
	}
	h.script, h.order = script, nil
	h.threads, h.workers = &scriptThreads{script: script, player: player}, &workers{sim: simulation, player: player}
	if held {
		_ = script.HoldThreads(true) // the next frame reports any failure
	}
}

func (h *Hand) subjects() (all []string) {
	if h.script == nil {
		return nil
	}
	if len(h.script.Threads().LaneNames()) > 1 || h.script.Threads().Held() {
		all = append(all, frame.ScriptThreads)
	}
	if h.workers.sim.Threads().Mode == world.Async {
		all = append(all, frame.EngineWorkers)
	}
	explored, _ := h.script.Threads().Explored()
	for _, e := range explored {
		all = append(all, e.Name)
	}
	if h.order != nil && !slices.Contains(all, h.order.of.Name) {
		all = append(all, h.order.of.Name)
	}
	if h.script.ReturnsFunction() && len(explored) == 0 {
		all = append(all, returned)
	}
	return all
}

// current returns the subject on show, or nil.
func (h *Hand) current() (name string, on subject) {
	if h.order != nil {
		return h.order.of.Name, h.order
	}
	for _, each := range h.subjects() {
		if isReal := each == frame.ScriptThreads || each == frame.EngineWorkers; isReal && (name == "" || each == h.chosen) {
			name = each
		}
	}
	return name, map[string]subject{frame.ScriptThreads: h.threads, frame.EngineWorkers: h.workers}[name]
}

var errNothing = errors.New("there is nothing to step: no thread has started, and no explored function is on show")

// Handle carries out a Watch, a HoldThreads, a StepThread, a SeekStep or a PlayOrder.
func (h *Hand) Handle(command frame.Command) error {
	if watch, ok := command.(frame.Watch); ok {
		return h.watch(watch)
	}
	_, on := h.current()
	if on == nil {
		return errNothing
	}
	switch command := command.(type) {
	case frame.HoldThreads:
		if holder, isReal := on.(interface{ hold(bool) error }); isReal {
			return holder.hold(command.On)
		}
	case frame.StepThread:
		return step(on, command)
	case frame.SeekStep:
		shown := on.show()
		return on.seek(min(max(command.By, -shown.Back), shown.Forward))
	case frame.PlayOrder:
		if h.order != nil {
			return h.order.play(command.On, h.threads.player)
		}
	}
	return nil
}

func step(on subject, command frame.StepThread) error {
	shown := on.show()
	at := slices.IndexFunc(shown.Columns, func(c frame.Column) bool { return c.Thread == command.Thread })
	switch {
	case at < 0:
		return fmt.Errorf("there is no thread %.40q to step", command.Thread)
	case shown.InPast:
		return errors.New(shown.CannotUndo)
	case command.Way < 0 || command.Way >= len(shown.Columns[at].Ways):
		return fmt.Errorf("%s cannot take that step: it %s", command.Thread, shown.Columns[at].Doing)
	}
	return on.step(at, command.Thread, command.Way)
}

func (h *Hand) watch(watch frame.Watch) error {
	if watch.Subject == "" {
		h.order = nil
		return nil
	}
	if !slices.Contains(h.subjects(), watch.Subject) {
		return fmt.Errorf("there is no %.60q to step", watch.Subject)
	}
	if watch.Subject == frame.ScriptThreads || watch.Subject == frame.EngineWorkers {
		h.chosen, h.order = watch.Subject, nil
		return nil
	}
	next, err := h.load(watch)
	if err == nil {
		h.order = next
	}
	return err
}

// AdvanceWorker steps one of the engine's workers, and puts them on show.
func (h *Hand) AdvanceWorker(name string) error {
	if h.workers == nil {
		return errNothing
	}
	err := h.workers.step(0, name, 0)
	if err == nil {
		h.chosen, h.order = frame.EngineWorkers, nil
	}
	return err
}

// OnScriptThreads returns the view of the script's real threads, and whether they are on show.
func (h *Hand) OnScriptThreads() (view frame.Stepping, onShow bool) {
	if name, on := h.current(); name == frame.ScriptThreads {
		return on.show(), true
	}
	return view, false
}

// Tick tells an order that plays by itself that a frame of so many seconds has passed.
func (h *Hand) Tick(seconds float64) error {
	if h.order == nil {
		return nil
	}
	return h.order.tick(seconds)
}

// Draw fills in the stepping view of a frame that has its bodies and its sketch, and marks the bodies in question.
func (h *Hand) Draw(f *frame.Frame) {
	f.Stepping = frame.Stepping{}
	name, on := h.current()
	if on != nil {
		f.Stepping = on.show()
	}
	f.Stepping.Subjects, f.Stepping.Subject = h.subjects(), name
	if h.order != nil {
		h.order.drawBodies(f)
	}
	if f.Stepping.Held || h.order != nil {
		mark(f)
	}
}
