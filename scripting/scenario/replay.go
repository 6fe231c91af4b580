package scenario

import (
	"cmp"
	"fmt"
	"time"

	"rubble/engine/world"
	"rubble/scripting/recording"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/machine"
)

// slowerMachine is how many times longer a replay's hooks may take, if none ran out of time when it was recorded.
const slowerMachine = 5

// Replay is one playing of a recording. Give it to Open in Options.Replay, and ask for its Verdict after Run.
type Replay struct {
	recorded *recording.Recording
	player   *machine.Player
	machine  recording.Machine // that replays

	stopped bool   // by the user, before the end
	hash    string // at the end
}

// NewReplay prepares to play a recording.
func NewReplay(recorded *recording.Recording) *Replay {
	return &Replay{recorded: recorded, player: machine.NewPlayer(recorded)}
}

// Source returns the scenario with which the recording begins.
func (r *Replay) Source() catalog.Source { return catalog.Source(r.recorded.Header.Source) }

// Limits returns those of the recorded run.
func (r *Replay) Limits() sandbox.Limits { return sandbox.Limits(r.recorded.Header.Limits).OrDefault() }

// begin replaces all options that affect the run with those that were recorded.
func (r *Replay) begin(o *Options) inputs {
	from := &replayedInputs{replay: r, mostFrames: o.Frames, playback: newPlayback(o.FPS)}
	h := &r.recorded.Header
	o.Source, o.Limits, o.Watch = r.Source(), r.Limits(), h.Watch
	o.Set, o.Seed, o.Workers, o.Mode, o.Sync = h.Set, h.Seed, h.Workers, world.Mode(h.Mode), world.Sync(h.Sync)
	o.Params, o.OwnParams, o.Use, o.ThreadSettings, o.WriteFile, o.Record = h.Params, h.OwnParams, h.Use, "", nil, nil
	o.Resume, o.Compare, o.Frames, r.machine = h.Resume, h.Compare, h.Frames, o.machine()
	if r.recorded.End.Limit == "" && o.Limits.Time < time.Hour {
		o.Limits.Time *= slowerMachine
	}
	return from
}

// Verdict compares the end of the replay with that of the recorded run. If they differ, it returns an error that says why they may.
func (r *Replay) Verdict() (string, error) {
	end, frames := &r.recorded.End, r.recorded.Frames
	switch {
	case r.hash == "":
		return "", nil // it never began
	case r.stopped || r.player.Interrupted:
		return fmt.Sprintf("The replay was stopped at frame %d of %d, so its hash was not compared.", r.player.Frame, frames), nil
	case end.Hash == "":
		return "The recorded run was stopped in the middle of a frame or a hook, so there is no hash to compare.", nil
	case r.hash == end.Hash && end.Async:
		return fmt.Sprintf("The replay has the recorded hash, %s. It ends at frame %d, where the run turned async: %s.", r.hash, frames-1, whyNotAsync), nil
	case r.hash == end.Hash:
		return fmt.Sprintf("The replay has the recorded hash, %s.", r.hash), nil
	}
	return "", fmt.Errorf("the replay differs from the recorded run: it has the hash %s at frame %d, not %s at frame %d.\n%s",
		r.hash, r.player.Frame, end.Hash, frames, r.likelyCause())
}

func (r *Replay) likelyCause() string {
	if limit := cmp.Or(r.recorded.End.Limit, r.player.Limit); limit != "" {
		return "A limit cut the script short, and how far it gets by then is never the same: " + limit
	}
	then, now := r.recorded.Header.Machine, r.machine
	return fmt.Sprintf("A hash is promised only with the same release on the same kind of machine. It was recorded by Rubble %s on %s, and this is %s on %s.",
		then.Release, then.Platform, now.Release, now.Platform)
}
