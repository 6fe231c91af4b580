package scenario

import (
	"io"
	"slices"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/run"
)

// No thread can undo a step. But a seeded run repeats, so it is restarted and given the same inputs up to that step.
// These bounds keep that to some seconds.
const mostRewoundFrames, mostRewoundBodySteps, mostRewoundSteps, longestJournal = 20_000, 20_000_000, 2_000_000, 100_000

// journal is the inputs that a run has had since its start.
type journal struct {
	entries []journalEntry
	firstID world.ID // of its bodies; no id is used twice, so a restart shifts them all
	held    bool     // the script's threads were, from the start
	spoilt  bool     // something has happened that the entries cannot repeat
}

type journalEntry struct {
	frame   uint64
	command frame.Command
	done    int    // before a StepThread: the threads' steps so far
	hash    string // and the world's hash
}

func (j *journal) add(entry journalEntry) {
	j.spoilt = j.spoilt || len(j.entries) == longestJournal
	if !j.spoilt {
		j.entries = append(j.entries, entry)
	}
}

func (s *session) entryFor(command frame.Command, done int) journalEntry {
	entry := journalEntry{frame: s.sim.Frame(), command: command}
	if _, steps := command.(frame.StepThread); steps {
		entry.done, entry.hash = done, s.sim.Hash()
	}
	return entry
}

// noteInJournal takes every command but those of the stepping view.
func (s *session) noteInJournal(command frame.Command) {
	switch command.(type) {
	case frame.Key, frame.Click, frame.Pointer, frame.ScriptDrag, frame.Evaluate, frame.EditBody, frame.Grab, frame.Drag, frame.Throw:
		s.journal.add(s.entryFor(command, 0))
	case frame.SetControl, frame.ResetControl:
		s.journal.spoilt = true
	}
}

func (p handPlayer) CannotUndo() string {
	frames := p.sim.Frame()
	switch {
	case p.isAsync() || p.run.Script.HasUsedOSThreads():
		return `To undo a step takes threads { schedule = "seeded" } and a mode other than async.`
	case p.journal.spoilt:
		return "The script or its settings have changed since the start, so a step can be undone only after a restart."
	case frames > mostRewoundFrames || frames*uint64(p.sim.Len()) > mostRewoundBodySteps ||
		p.run.Script.Threads().StepsTaken() > mostRewoundSteps:
		return "The run is too long to play again, so a step can be undone only after a restart."
	}
	return ""
}

// rewind takes the run back to where a view of its threads was. It returns an error only if that ends the run.
func (s *session) rewind(to frame.Stepping) (arrived bool, err error) {
	entries := s.journal.entries
	last := len(entries) - 1
	for entries[last].hash == "" || entries[last].done > to.Done {
		last--
	}
	console, playback := s.console, s.playback
	s.console = display.Console{Out: io.Discard, Errors: io.Discard}
	err = s.playAgain(entries[:last], entries[last].frame)
	s.console, s.playback = console, playback
	s.run.Script.ThreadNotices() // the user has had them
	now, _ := s.hand.OnScriptThreads()
	sameStand := func(a, b frame.Column) bool {
		return a.Thread == b.Thread && a.Place == b.Place && a.Blocked == b.Blocked
	}
	arrived = err == nil && now.Done == to.Done && s.sim.Hash() == entries[last].hash && slices.EqualFunc(now.Columns, to.Columns, sameStand)
	if !arrived {
		s.console.Warn("The run was played again to undo the step, but it has gone another way; does the script read timings or files?")
	}
	return arrived, err
}

// playAgain restarts the run, and gives it the entries and the frames up to one.
func (s *session) playAgain(entries []journalEntry, until uint64) error {
	brake, restore := s.unbreakable()
	defer restore()
	_ = s.run.Script.HoldThreads(s.journal.held) // the next script follows it; a failure is known by now
	old, shift := s.run, s.sim.NextID()-s.journal.firstID
	err := s.restart()
	if s.run == old { // it has failed, and the old script runs on
		_ = s.run.Script.HoldThreads(true)
		return err
	}
	s.selected = shiftedID(s.selected, shift)
	for started := s.run; err == nil && s.run == started; {
		switch now := s.sim.Frame(); {
		case len(entries) > 0 && entries[0].frame <= now:
			err, entries = s.handle(shifted(entries[0].command, shift), nil), entries[1:]
		case now < until && !s.halted():
			err = s.hook(s.plainFrame(brake))
		default:
			return nil
		}
	}
	return err
}

func shifted(command frame.Command, by world.ID) frame.Command {
	switch command := command.(type) {
	case frame.EditBody:
		command.Body += by
		return command
	case frame.Grab:
		return frame.Grab{Body: command.Body + by}
	case frame.Select:
		return frame.Select{Body: shiftedID(command.Body, by)}
	case frame.Follow:
		return frame.Follow{Body: shiftedID(command.Body, by)}
	case frame.MoveCamera:
		command.Camera.Follow = shiftedID(command.Camera.Follow, by)
		return command
	}
	return command
}

// shiftedID leaves the 0 that stands for no body.
func shiftedID(id, by world.ID) world.ID {
	if id == 0 {
		return 0
	}
	return id + by
}

// unbreakable returns a brake that no input reaches, for frames that are run again. A recording would not repeat a cut in them.
func (s *session) unbreakable() (brake *run.Brake, restore func()) {
	brake = new(run.Brake)
	s.sim.StopWhen(&brake.Stop)
	return brake, func() { s.sim.StopWhen(s.stop) }
}

// plainFrame is a frame that is not paced, recorded or written out.
func (s *session) plainFrame(brake *run.Brake) error {
	defer s.run.EndFrame()
	if err := s.run.Script.Update(s.sim.Space().Dt); err != nil {
		return err
	}
	s.console.Refuse(s.drag.Steer(s.sim))
	if _, err := s.run.Step(brake, s.console.Warn, s.console.Warn); err != nil {
		return err
	}
	defer s.run.Sample(s.run.FrameMs)
	return s.run.ReportHits(brake, s.console.Warn)
}
