package scenario

import (
	"cmp"
	"fmt"
	"time"

	"rubble/engine/world"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
)

// slowerMachine is how many times longer a replay's hooks may take, if none ran out of time when it was recorded.
const slowerMachine = 5

// Replay is one playing of a recording. Give it to Open in Options.Replay, and ask for its Verdict after Run.
type Replay struct {
	recording  *recording.Recording
	tape       *tape
	events     *recording.Events
	next       recording.Event
	inputsLeft int
	spectator  spectator
	machine    recording.Machine // that replays

	stopped bool   // by the user, before the end
	hash    string // at the end
}

// NewReplay prepares to play a recording.
func NewReplay(recorded *recording.Recording) *Replay {
	r := &Replay{recording: recorded, tape: newTape(), events: recorded.Events(), inputsLeft: recorded.Inputs}
	r.tape.replay = r
	r.next, _ = r.events.Next() // there is an End at least
	return r
}

// Source returns the scenario with which the recording begins.
func (r *Replay) Source() Source { return Source(r.recording.Header.Source) }

// Limits returns those of the recorded run.
func (r *Replay) Limits() sandbox.Limits {
	l := r.recording.Header.Limits
	return sandbox.Limits{
		Time: time.Duration(l.Nanoseconds), Memory: l.Memory, String: l.String, Nesting: l.Nesting, FileSize: l.FileSize, Bodies: l.Bodies,
	}.OrDefault()
}

// restore replaces all options that bear on the run with those that were recorded.
func (r *Replay) restore(o *Options) {
	h := &r.recording.Header
	o.tape, o.Source, o.Limits, o.Watch = r.tape, r.Source(), r.Limits(), h.Watch
	o.Set, o.Seed, o.Workers, o.Mode, o.Sync = h.Set, h.Seed, h.Workers, world.Mode(h.Mode), world.Sync(h.Sync)
	o.Params, o.OwnParams, o.Use, o.ThreadSettings, o.WriteFile, o.Record = h.Params, h.OwnParams, h.Use, "", nil, nil
	r.spectator.frames, o.Frames, r.machine = o.Frames, h.Frames, o.machine()
	if r.recording.End.Limit == "" && o.Limits.Time < time.Hour {
		o.Limits.Time *= slowerMachine
	}
}

// catchUp takes in the answers that had been given by now. It stops at an input, which is not its to apply.
func (r *Replay) catchUp() {
	for t := r.tape; r.nextIsAnswer() && (r.next.Frame < t.frame || r.next.Frame == t.frame && r.next.Ask <= t.asks); {
		r.advance()
	}
}

func (r *Replay) nextIsAnswer() bool { return r.next.Answer != nil || r.next.Stats != nil }

func (r *Replay) advance() {
	if answer := r.next.Answer; answer != nil {
		r.tape.answers[answer.Question] = *answer
	} else if r.next.Stats != nil {
		r.tape.stats.add(r.next.Stats)
	}
	r.next, _ = r.events.Next()
}

// takeInput returns the input that is due. A run that is stuck has left the recorded course, and gets the next one early.
func (r *Replay) takeInput(stuck bool) (c changes, ok bool) {
	if r.inputsLeft == 0 {
		return c, false
	}
	for r.catchUp(); stuck && r.nextIsAnswer(); {
		r.advance()
	}
	if r.next.Input == nil || r.next.Frame > r.tape.frame && !stuck {
		return c, false
	}
	c.saved = r.next.Input.Saved
	for _, command := range r.next.Input.Commands {
		c.commands = append(c.commands, command.Command)
	}
	r.advance()
	r.inputsLeft--
	r.tape.asks = 0
	return c, true
}

func (r *Replay) framesLeft() bool { return r.tape.frame < r.recording.Frames }

func (r *Replay) isOver() bool { return !r.framesLeft() && r.inputsLeft == 0 }

// callsFinish reports whether the replay is to end with the hook finish, as the recorded run did or the user's stop asks.
func (r *Replay) callsFinish() bool {
	end := &r.recording.End
	return r.stopped || end.Hash != "" && !end.Async && (end.Error == "" || end.InFinish)
}

// replayTurn is turn for a replay: it applies one recorded input, or runs one frame.
func (s *Scenario) replayTurn(r *Replay) (over bool, err error) {
	s.obeySpectator(r)
	if !s.playing() {
		return false, nil
	}
	if input, ok := r.takeInput(!s.running() || !r.framesLeft()); ok {
		if err := s.applyRecorded(r, input); err != nil || s.running() {
			return err != nil, err
		}
		return s.settle()
	}
	if r.isOver() || !s.running() {
		return true, nil
	}
	if time.Now().Before(s.due()) {
		return false, nil
	}
	r.spectator.steps = max(r.spectator.steps-1, 0)
	if err := s.runFrame(); err != nil {
		return true, err
	}
	if limit := r.spectator.frames; limit > 0 && s.frames >= limit && r.framesLeft() {
		r.stopped = true
		return true, nil
	}
	return s.settle()
}

// Verdict compares the end of the replay with that of the recorded run. If they differ, it returns an error that says why they may.
func (r *Replay) Verdict() (string, error) {
	end, frames := &r.recording.End, r.recording.Frames
	switch {
	case r.hash == "":
		return "", nil // it never began
	case r.stopped || r.tape.interrupted:
		return fmt.Sprintf("The replay was stopped at frame %d of %d, so its hash was not compared.", r.tape.frame, frames), nil
	case end.Hash == "":
		return "The recorded run was stopped in the middle of a frame or a hook, so there is no hash to compare.", nil
	case r.hash == end.Hash && end.Async:
		return fmt.Sprintf("The replay has the recorded hash, %s. It ends at frame %d, where the run turned async: %s.", r.hash, frames-1, whyNotAsync), nil
	case r.hash == end.Hash:
		return fmt.Sprintf("The replay has the recorded hash, %s.", r.hash), nil
	}
	return "", fmt.Errorf("the replay differs from the recorded run: it has the hash %s at frame %d, not %s at frame %d.\n%s",
		r.hash, r.tape.frame, end.Hash, frames, r.likelyCause())
}

func (r *Replay) likelyCause() string {
	if limit := cmp.Or(r.recording.End.Limit, r.tape.limit); limit != "" {
		return "A limit cut the script short, and how far it gets by then is never the same: " + limit
	}
	then, now := r.recording.Header.Machine, r.machine
	return fmt.Sprintf("A hash is promised only with the same release on the same kind of machine. It was recorded by Rubble %s on %s, and this is %s on %s.",
		then.Release, then.Platform, now.Release, now.Platform)
}
