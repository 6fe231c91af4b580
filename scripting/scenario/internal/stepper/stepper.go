// Package stepper carries out the commands of the stepping view, and undoes steps. No thread can undo a step. But a
// seeded run repeats, so it is restarted and given the same inputs up to that step.
package stepper

import (
	"errors"
	"math"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/scenario/internal/hand"
	"rubble/scripting/scenario/internal/stage"
	"rubble/scripting/scenario/internal/user"
)

// These bounds keep the undoing of a step to some seconds.
const mostFrames, mostBodySteps, mostSteps, longestJournal = 20_000, 20_000_000, 2_000_000, 100_000

// Stepper is the threads on show, and the inputs that a run has had since its start.
type Stepper struct {
	stage   *stage.Stage
	user    *user.User
	hand    hand.Hand
	journal journal
	refusal string // why a worker could not be stepped by key, last time
}

type journal struct {
	entries []entry
	firstID world.ID // of the run's bodies; no id is used twice, so a restart shifts them all
	held    bool     // the script's threads were held from the start
	spoilt  bool     // something has happened that the entries cannot repeat
}

type entry struct {
	frame   uint64
	command frame.Command
	done    int    // before a StepThread: the threads' steps so far
	hash    string // and the world's hash
}

func (j *journal) add(e entry) {
	j.spoilt = j.spoilt || len(j.entries) == longestJournal
	if !j.spoilt {
		j.entries = append(j.entries, e)
	}
}

// New returns one that has no script yet.
func New(of *stage.Stage, u *user.User) *Stepper { return &Stepper{stage: of, user: u} }

// AfterLoad takes up a new script.
func (t *Stepper) AfterLoad(loaded stage.Loaded) {
	script := t.stage.Run.Script
	t.hand.Adopt(script, t.stage.Sim, t, loaded.Another)
	t.journal = journal{firstID: loaded.FirstID, held: script.Threads().Held(), spoilt: !loaded.Fresh}
}

// Spoil follows whatever a restart and the same inputs would not repeat.
func (t *Stepper) Spoil() { t.journal.spoilt = true }

// AfterFrame moves on an order that is being played.
func (t *Stepper) AfterFrame() {
	t.stage.Console.Refuse(t.hand.Tick(t.stage.Run.InForce.StepSeconds()))
}

// Draw fills in the stepping view.
func (t *Stepper) Draw(f *frame.Frame) { t.hand.Draw(f) }

// Handle carries out a command of the stepping view. Any other it notes down and passes on to the user's part.
// It returns an error only if that ends the run.
func (t *Stepper) Handle(command frame.Command) error {
	simulation := t.stage.Sim
	switch command := command.(type) {
	case frame.HoldWorker:
		_, err := simulation.Hold(sim.WorkerName(command.Worker))
		t.report(err)
	case frame.AdvanceWorker:
		t.report(t.hand.AdvanceWorker(command.Worker))
	case frame.ReleaseWorker:
		simulation.Release(sim.WorkerName(command.Worker))
	case frame.BreakDeadlock:
		simulation.Internals().BreakDeadlock()
	case frame.Watch, frame.HoldThreads, frame.StepThread, frame.SeekStep, frame.PlayOrder:
		return t.stepByHand(command)
	case frame.Select: // it does not reach the run
		return t.user.Handle(command)
	default:
		t.journal.add(entry{frame: simulation.Frame(), command: command})
		return t.user.Handle(command)
	}
	return nil
}

// report takes what holding or advancing a worker returned. If that failed the user is told, and the run goes on.
func (t *Stepper) report(err error) {
	switch {
	case err == nil:
		t.refusal = ""
	case err.Error() == t.refusal: // once is enough for the terminal
		t.stage.Console.Refuse(err)
	default:
		t.refusal = err.Error()
		t.stage.Console.Warn(t.refusal)
	}
}

func (t *Stepper) stepByHand(command frame.Command) error {
	s := t.stage
	view, isReal := t.hand.OnScriptThreads()
	_, steps := command.(frame.StepThread)
	if steps && view.InPast && view.CannotUndo == "" {
		if arrived, err := t.undo(view); !arrived {
			return err
		}
	}
	done := entry{frame: s.Sim.Frame(), command: command}
	if steps {
		done.done, done.hash = view.Done, s.Sim.Hash()
	}
	err := t.hand.Handle(command)
	_, holds := command.(frame.HoldThreads)
	failure, failed := errors.AsType[hand.Failure](err)
	if isReal && (steps || holds) && (err == nil || failed) {
		t.journal.add(done)
	}
	switch {
	case failed && !s.Halted():
		return s.AfterHook(failure.Err)
	case err != nil:
		return s.Failures.Survive(stage.CommandFailure, err)
	}
	return nil
}

// undo takes the run back to where a view of its threads was.
func (t *Stepper) undo(to frame.Stepping) (arrived bool, err error) {
	s, entries := t.stage, t.journal.entries
	last := len(entries) - 1
	for entries[last].hash == "" || entries[last].done > to.Done {
		last--
	}
	playback, restore := s.Playback, s.Console.Silence()
	err = t.playAgain(entries[:last], entries[last].frame)
	restore()
	s.Playback = playback
	s.Run.Script.ThreadNotices() // the user has had them
	now, _ := t.hand.OnScriptThreads()
	arrived = err == nil && now.Done == to.Done && s.Sim.Hash() == entries[last].hash &&
		slices.EqualFunc(now.Columns, to.Columns, func(a, b frame.Column) bool {
			return a.Thread == b.Thread && a.Place == b.Place && a.Blocked == b.Blocked
		})
	if !arrived {
		s.Console.Warn("The run was played again to undo the step, but it has gone another way; " +
			"does the script read timings or files?")
	}
	return arrived, err
}

// playAgain restarts the run, and gives it the entries and the frames up to one.
func (t *Stepper) playAgain(entries []entry, until uint64) error {
	s := t.stage
	brake, restore := s.Unbreakable()
	defer restore()
	_ = s.Run.Script.HoldThreads(t.journal.held) // the next script follows it; a failure is known by now
	old, shift := s.Run, s.Sim.NextID()-t.journal.firstID
	err := s.Restart()
	if s.Run == old { // it has failed, and the old script runs on
		_ = s.Run.Script.HoldThreads(true)
		return err
	}
	t.user.Selected = user.ShiftedID(t.user.Selected, shift)
	for started := s.Run; err == nil && s.Run == started; {
		switch now := s.Sim.Frame(); {
		case len(entries) > 0 && entries[0].frame <= now:
			err, entries = t.Handle(user.Shifted(entries[0].command, shift)), entries[1:]
		case now < until && !s.Halted():
			err = s.AfterHook(s.PlainFrame(brake))
		default:
			return nil
		}
	}
	return err
}

// SetPaused implements hand.Player.
func (t *Stepper) SetPaused(paused bool) { t.stage.Playback.SetPaused(paused) }

// RunFor implements hand.Player.
func (t *Stepper) RunFor(time float64) {
	const mostAtOnce = 3600
	if s := t.stage; s.Playback.Paused {
		s.Playback.Steps = int(min(math.Ceil(time/s.Sim.Space().Dt*(1-1e-9)), mostAtOnce))
	}
}

// CannotUndo implements hand.Player.
func (t *Stepper) CannotUndo() string {
	s := t.stage
	switch frames := s.Sim.Frame(); {
	case s.IsAsync() || s.Run.Script.HasUsedOSThreads():
		return `To undo a step takes threads { schedule = "seeded" } and a mode other than async.`
	case t.journal.spoilt:
		return "The script or its settings have changed since the start, so a step can be undone only after a restart."
	case frames > mostFrames || frames*uint64(s.Sim.Len()) > mostBodySteps || s.Run.Script.Threads().StepsTaken() > mostSteps:
		return "The run is too long to play again, so a step can be undone only after a restart."
	}
	return ""
}
