package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

const flockFrames = 120

// FlockRow is a frame of birds that each steer by some ten neighbours: natively, and with the same function in Lua.
type FlockRow struct {
	Birds       int     `json:"birds"`
	NativeMs    float64 `json:"native_ms"`
	LuaMs       float64 `json:"lua_ms"`
	TimesAsFast float64 `json:"times_as_fast"`
}

// flockScript begins the birds' function with a statement. One that has an effect keeps it in Lua.
func flockScript(birds int, first string) string {
	return fmt.Sprintf(`world { size = %v, boundary = "wrap" }
response { kind = "ignore" }
field { count = %d, radius = 0.2, dispersion = 3 }
local touched

function update(dt)
  each(function(bird) %s
    local toward, along, away, count = vec3(), vec3(), vec3(), 0
    for other, offset in bird:near(6) do
      toward, along, away, count = toward + offset, along + other.vel, away - offset / offset:dot(offset), count + 1
    end
    local vel = bird.vel
    if count > 0 then vel = vel + (toward / count * 0.5 + (along / count - vel) * 2 + away * 3) * dt end
    bird.vel = vel:normalize() * 6
  end)
end
`, 80*math.Cbrt(float64(birds)/5000), birds, first)
}

// byTurns runs some scripts from their first frame, and returns the time of a frame of each, and whether all end alike.
func (t trial) byTurns(ctx context.Context, frames int, scripts ...string) (ms []float64, isAlike bool, err error) {
	var runners []*runner
	for _, script := range scripts {
		r, err := t.load(ctx, script)
		if err != nil {
			return nil, false, err
		}
		defer r.close()
		runners = append(runners, r)
	}
	ms, isAlike = make([]float64, len(runners)), true
	for range turns {
		for i, r := range runners {
			start := time.Now()
			if err := r.run(frames / turns); err != nil {
				return nil, false, err
			}
			ms[i] += time.Since(start).Seconds() * 1000 / float64(frames)
		}
	}
	for _, r := range runners {
		isAlike = isAlike && r.scenario.Sim().Hash() == runners[0].scenario.Sim().Hash()
	}
	return ms, isAlike, nil
}

func measureFlock(ctx context.Context, birds, workers int) (FlockRow, error) {
	t := trial{workload: Workload{Name: "flock"}, bodies: birds, workers: workers}
	ms, isAlike, err := t.byTurns(ctx, flockFrames, flockScript(birds, ""), flockScript(birds, "touched = true"))
	if err != nil {
		return FlockRow{}, err
	}
	if !isAlike {
		return FlockRow{}, errors.New("the native flock and the one in Lua have flown apart")
	}
	return FlockRow{birds, ms[0], ms[1], ms[1] / ms[0]}, nil
}

const plainLoop = "function update() for b in bodies() do b.vel = b.pos * -0.1 end end"

// measureLoop returns the nanoseconds for each body of a plain Lua loop that reads its position and writes its velocity.
func measureLoop(ctx context.Context, bodies, workers int) (float64, error) {
	still := fmt.Sprintf(`world { size = 200, boundary = "wrap" } response { kind = "ignore" } field { count = %d } `, bodies)
	t := trial{workload: Workload{Name: "loop"}, bodies: bodies, workers: workers}
	ms, _, err := t.byTurns(ctx, timedSteps, still, still+plainLoop)
	if err != nil {
		return 0, err
	}
	return (ms[1] - ms[0]) * 1e6 / float64(bodies), nil
}
