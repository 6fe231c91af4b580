package scenario

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"rubble/engine/world"
	"rubble/scripting/recording"
	"rubble/scripting/release"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/machine"
	"rubble/scripting/scenario/internal/stage"
)

// slowerMachine is how many times longer a replay's hooks may take, if none ran out of time when it was recorded.
const slowerMachine = 5

// Replay is one playing of a recording. Give it to Open in Options.Replay, and ask for its Verdict after Run.
type Replay struct {
	recorded *recording.Recording
	player   *machine.Player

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
	from := &replayedInputs{replay: r, mostFrames: o.Frames, playback: stage.NewPlayback(o.FPS)}
	h := &r.recorded.Header
	o.Source, o.Limits, o.Watch = r.Source(), r.Limits(), h.Watch
	o.Set, o.Seed, o.Workers, o.Mode, o.Sync = h.Set, h.Seed, h.Workers, world.Mode(h.Mode), world.Sync(h.Sync)
	o.Params, o.OwnParams, o.Use, o.ThreadSettings, o.WriteFile, o.Record = h.Params, h.OwnParams, h.Use, "", nil, nil
	o.Resume, o.Compare, o.Frames = h.Resume, h.Compare, h.Frames
	if r.recorded.End.Limit == "" && o.Limits.Time < time.Hour {
		o.Limits.Time *= slowerMachine
	}
	return from
}

// Verdict compares the end of the replay with that of the recorded run. If they differ, it returns an error that says
// why they may.
func (r *Replay) Verdict() (string, error) {
	end, frames := &r.recorded.End, r.recorded.Frames
	switch {
	case r.hash == "":
		return "", nil // it never began
	case r.stopped || r.player.Interrupted:
		const stopped = "The replay was stopped at frame %d of %d, so its hash was not compared."
		return lines(fmt.Sprintf(stopped, r.player.Frame, frames), r.corrections()), nil
	case end.Hash == "":
		const unhashed = "The recorded run was stopped in the middle of a frame or a hook, so there is no hash to compare."
		return lines(unhashed, r.corrections()), nil
	case r.hash == end.Hash && end.Async:
		return fmt.Sprintf("The replay has the recorded hash, %s. It ends at frame %d, where the run turned async: %s.",
			r.hash, frames-1, whyNotAsync), nil
	case r.hash == end.Hash:
		return fmt.Sprintf("The replay has the recorded hash, %s.", r.hash), nil
	}
	return "", fmt.Errorf("the replay differs from the recorded run: it has the hash %s at frame %d, not %s at frame %d.\n%s",
		r.hash, r.player.Frame, end.Hash, frames, cmp.Or(lines(r.corrections(), r.cutByLimit()), r.otherCause()))
}

func lines(first, second string) string { return strings.TrimSpace(first + "\n" + second) }

// corrections tells how the physics has changed since the recording was made, or returns "".
func (r *Replay) corrections() string {
	then := r.recorded.Header.Machine.Release
	later, _ := release.CorrectionsSince(then)
	if len(later) == 0 {
		return ""
	}
	text := fmt.Sprintf("It was recorded by Rubble %s, and the physics has been corrected since.", then)
	for _, one := range later {
		text += fmt.Sprintf("\nRubble %s corrected %s.", one.Version, one.Corrected)
	}
	return text + fmt.Sprintf("\nTo see the run exactly as it was, replay it with Rubble %s.", then)
}

func (r *Replay) cutByLimit() string {
	if limit := cmp.Or(r.recorded.End.Limit, r.player.Limit); limit != "" {
		return "A limit cut the script short, and how far it gets by then is never the same: " + limit
	}
	return ""
}

func (r *Replay) otherCause() string {
	then := r.recorded.Header.Machine
	both := fmt.Sprintf("It was recorded by Rubble %s on %s, and this is %s on %s.",
		then.Release, then.Platform, release.Version(), platform)
	if _, known := release.CorrectionsSince(then.Release); !known {
		return both + " That release is newer, and its physics may have been corrected; replay it with that one."
	}
	return both + " They have the same physics. Did the script leave the order of its threads to the OS?"
}
