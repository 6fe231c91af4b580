package scenario

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/checkpoint"
)

const usualTimeSeeds = 24

var timeSeeds = flag.Int64("time-seeds", usualTimeSeeds, "how many random scenes are rewound and resumed")

func sceneOfTime(t testing.TB) string { return readFile(t, "testdata/time.lua") }

// summary is the hash, and what that leaves out.
func (r *rig) summary() string {
	stats := r.Stats()
	text := fmt.Sprint(r.Sim().Hash(), stats.Frame, stats.Time, stats.Collisions, stats.WallHits, stats.Virial, r.Sim().NextID(), r.Plots())
	for body := range r.Sim().All() {
		unwrapped, _ := r.Sim().Unwrapped(body.ID)
		text += fmt.Sprint(" ", body.ID, body.Tag, body.Material, body.Label, body.Glow, unwrapped.X)
	}
	return text
}

// saved writes a checkpoint, and returns its path.
func (r *rig) saved() string {
	r.t.Helper()
	file, err := checkpoint.Save(r.stage)
	r.must(err)
	return r.write("saved.checkpoint", string(file))
}

func TestResumingOrRewindingGivesTheUnbrokenRun(t *testing.T) {
	const frames = 240
	scene, scenes := sceneOfTime(t), 0
	// A checkpoint has no column for what it has none of.
	unseen := map[string]string{
		"a sleeping pile":     "contacts.asleep[]*.sleepers[].id",
		"one on a wall":       "contacts.asleep[]*.walls[].id",
		"a contact, awake":    "contacts.all[].warmStart.force",
		"a link":              "Links.all[].force",
		"a wall":              "walls.all[].Wall.ID",
		"a body's attributes": "Attributes[].Values[]",
	}
	for seed := range *timeSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			at := random.IntN(frames)
			scenes++
			r := open(t, scene, Options{Seed: &seed, Workers: 1})
			r.step(at)
			path, then, time := r.saved(), r.summary(), r.Sim().Time()
			columns := unzipped(t, readFile(t, path))
			maps.DeleteFunc(unseen, func(_, column string) bool { return bytes.Contains(columns, []byte(column)) })
			r.step(frames - at)
			r.wantError("")
			unbroken := r.summary()

			resumed := open(t, scene, Options{Resume: path, Workers: 2 + random.IntN(2)})
			want(t, "on resuming", resumed.summary(), then)
			resumed.step(frames - at)
			want(t, "after resuming", resumed.summary(), unbroken)

			r.send(frame.TogglePause{}, frame.Evaluate{Line: fmt.Sprintf("rewind(%v)", r.Sim().Time()-time)})
			r.step(1)
			want(t, "on rewinding", r.summary(), then)
			r.send(frame.TogglePause{})
			r.step(frames - at)
			want(t, "after rewinding", r.summary(), unbroken)

			r.send(frame.SeekTime{Time: time})
			want(t, "on seeking", r.summary(), then)
			r.send(frame.SeekFrame{By: frames - at})
			want(t, "on seeking forward", r.summary(), unbroken)
		})
	}
	if scenes >= usualTimeSeeds { // and not one that -run has picked
		want(t, "never saved", fmt.Sprint(slices.Sorted(maps.Keys(unseen))), "[]")
	}
}

func TestAnyTravelInTimeReplays(t *testing.T) {
	scene := sceneOfTime(t) + "world { pace = 0.05 }"
	for seed := range *timeSeeds / 6 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, s := rand.New(rand.NewPCG(uint64(seed), 1)), newRecordedRig(t)
			s.must(s.begin(scene, Options{Seed: &seed, Workers: 1, Watch: true, Link: frame.NewLink(func() {}), WriteFile: writePlainly}))
			for range 40 {
				commands := []frame.Command{
					frame.TogglePause{}, frame.TogglePause{}, frame.StepOnce{}, frame.Restart{}, frame.Key{Name: "k", Down: random.IntN(2) == 0},
					frame.SeekTime{Time: random.Float64() * s.Sim().Time()}, frame.SeekFrame{By: random.IntN(20) - 12},
					frame.SetControl{Name: "kick", Value: fmt.Sprint(random.IntN(9))}, frame.ResetControl{},
					frame.SetControl{Name: "response.friction", Value: "0.2"}, frame.Select{Body: s.Sim().NextID() - 1},
					frame.Compare{Name: "kick", Values: "1,2"}, frame.Compare{}, frame.SaveCheckpoint{}, frame.LoadCheckpoint{},
					frame.Evaluate{Line: "rewind(0.1)"},
				}
				if random.IntN(8) == 0 {
					s.saveThen(1, "main.lua", scene+fmt.Sprint(" edit = ", random.IntN(9)))
				}
				s.then(1+random.IntN(8), commands[random.IntN(len(commands))], commands[random.IntN(len(commands))])
				f := s.previewed()
				want(t, "error", f.Error, "")
				want(t, "the present is on the bar", f.Past.From <= f.Time && f.Time <= f.Past.To, true)
				want(t, "a doubt: "+f.Preview.Status, f.Preview.Doubt, false)
			}
			s.wantSameReplay(s.end())
		})
	}
}
