package scenario

import (
	"errors"
	"fmt"
	"runtime"

	"rubble/engine/world"
	"rubble/scripting/recording"
)

const whyNotAsync = "what its threads do depends on their timing, so it would not replay"

var errAsyncRecording = &UsageError{"--record: an async run cannot be recorded: " + whyNotAsync + ". Use --mode lockstep"}

// beginTape gives the options the tape that they ask for, if any.
func (o *Options) beginTape() error {
	switch {
	case o.Replay != nil:
		o.Replay.restore(o)
	case o.Record != nil && (o.ThreadSettings != "" || o.Mode == world.Async):
		return errAsyncRecording
	case o.Record != nil:
		o.tape = newTape()
		o.tape.writer = recording.NewWriter(o.header())
	}
	return nil
}

func (o *Options) machine() recording.Machine {
	return recording.Machine{Release: o.Release, Platform: runtime.GOOS + "/" + runtime.GOARCH, Workers: world.DefaultThreads().TeamSize()}
}

func (o *Options) header() recording.Header {
	l := o.Limits.OrDefault()
	return recording.Header{
		Machine: o.machine(), Source: recording.Source(o.Source),
		Set: o.Set, Seed: o.Seed, Workers: o.Workers, Mode: string(o.Mode), Sync: string(o.Sync),
		Params: o.Params, OwnParams: o.OwnParams, Use: o.Use, Frames: o.Frames, Watch: o.Watch, Window: o.Link != nil,
		Limits: recording.Limits{
			Nanoseconds: int64(l.Time), Memory: l.Memory, String: l.String, Nesting: l.Nesting, FileSize: l.FileSize, Bodies: l.Bodies,
		},
	}
}

// recordInput is due before the changes are applied. Even none may matter, as a pause ends with what the script asked for.
func (s *Scenario) recordInput(c changes) {
	t := s.options.tape
	if !t.isRecording() || !c.saved && len(c.commands) == 0 && (s.running() || !s.quit && !s.restartAsked) {
		return
	}
	input := recording.Input{Saved: c.saved}
	for _, command := range c.commands {
		input.Commands = append(input.Commands, recording.Command{Command: command})
	}
	t.asks = 0
	t.write(recording.Event{Input: &input})
}

func (s *Scenario) isAsync() bool { return s.sim.Settings().Threads.Mode == world.Async }

// errReplayOver ends a replay within a frame.
var errReplayOver = errors.New("the replay is over")

// stopTapeAtAsync is due before each step, the last moment at which an async run is still certain.
func (s *Scenario) stopTapeAtAsync() error {
	switch t := s.options.tape; {
	case t.isReplay() && s.isAsync():
		return errReplayOver
	case t.isRecording() && s.isAsync():
		s.notice(fmt.Sprintf("The recording ends at frame %d, where the run turned async: %s.", t.frame, whyNotAsync))
		t.frame++
		s.endRecording(recording.End{Hash: s.sim.Hash(), Async: true})
	}
	return nil
}

// callsFinish reports whether a run that has ended without an error is to call finish, and notes that it does.
func (s *Scenario) callsFinish() bool {
	t := s.options.tape
	if s.halted() || t.isReplay() && !t.replay.callsFinish() {
		return false
	}
	if t != nil {
		t.finishing = true
	}
	return true
}

// endTape is due when the run has ended, with the error that ended it, if any.
func (s *Scenario) endTape(err error) {
	t := s.options.tape
	_, isMisuse := errors.AsType[*UsageError](err)
	switch {
	case s.options.Replay != nil:
		t.replay.hash = s.sim.Hash()
	case s.options.Record == nil || !t.isRecording():
	case isMisuse: // nothing ran, so an earlier recording is worth more
		t.writer = nil
	default:
		var end recording.End
		if !t.interrupted {
			end.Hash = s.sim.Hash()
		}
		if err != nil {
			end.Error, end.InFinish = err.Error(), t.finishing
		}
		s.endRecording(end)
	}
}

// rescueRecording hands over the recording of a run that never came to its end, as after a panic.
func (s *Scenario) rescueRecording() {
	if t := s.options.tape; s.options.Record != nil && t.isRecording() {
		t.frame++
		s.endRecording(recording.End{Error: "the run broke off"})
	}
}

func (s *Scenario) endRecording(end recording.End) {
	t := s.options.tape
	end.Limit, t.asks = t.limit, 0
	t.write(recording.Event{End: &end})
	data, err := t.writer.Bytes()
	t.writer = nil
	s.options.Record(data, err)
}
