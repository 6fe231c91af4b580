package scenario

import (
	"fmt"
	"strings"

	"rubble/engine/field"
	"rubble/engine/world"
	"rubble/scripting/api"
)

// Bounds on what a script can make the program keep.
const (
	mostPlots    = 256
	mostHUDLines = 64
	longestLine  = 500
)

// live is the run as hooks act on it.
type live struct{ s *Scenario }

func (l live) Settings() api.Settings {
	return l.s.options.tape.readBack(l.s.settings.With(l.s.camera.settings()))
}

func (l live) Configure(changes api.Settings) error { return l.s.configure(changes) }

// configure changes settings of the running script, all or nothing.
func (s *Scenario) configure(changes api.Settings) error {
	settings := s.settings.With(changes)
	for path := range changes {
		if !strings.HasPrefix(path.Name, "camera.") && !strings.HasPrefix(path.Name, "look.") && settings[path] != s.settings[path] {
			engine, err := s.script.Engine(settings)
			if err != nil {
				return err
			}
			if err := s.sim.Configure(engine); err != nil {
				return err
			}
			break
		}
	}
	if settings.Seed() != s.settings.Seed() {
		s.reseed(settings.Seed())
	}
	s.settings = settings
	s.camera.configure(changes)
	return nil
}

func (l live) Spawn(call api.SpawnCall) (world.ID, error) {
	if err := l.s.checkRoom(l.s.sim.Len() + 1); err != nil {
		return 0, err
	}
	return l.s.sim.Add(call.Body)
}

func (l live) Field(call api.FieldCall) error {
	bodies, err := l.layOut(&call)
	if err != nil {
		return err
	}
	if err := l.s.checkRoom(l.s.sim.Len() + bodies.Len()); err != nil {
		return err
	}
	return addAll(l.s.sim, bodies, call.Labels)
}

func (l live) layOut(call *api.FieldCall) (batch, error) {
	s := l.s
	if call.File != "" {
		return readField(call)
	}
	if err := s.checkRoom(s.sim.Len() + call.Spec.Count); err != nil {
		return nil, err
	}
	obstacles := make([]field.Obstacle, 0, s.sim.Len())
	for body := range s.sim.All() {
		obstacles = append(obstacles, field.Obstacle{Pos: body.Pos, Radius: body.Radius})
	}
	stream := stream{call.Spec, s.hookFields[call.Spec]}
	s.hookFields[call.Spec]++
	return placeField(call, call.Orbit, s.sim.Settings().Space, obstacles, stream.seed(s.Seed(), s.sim.Frame()+1))
}

func (l live) Stats() api.Stats { return l.s.options.tape.tell(l.s.Stats()) }

func (l live) Plot(name string, value float64) error {
	err := plot(l.s.plots, name, value)
	if err == nil {
		l.s.plotted(name)
	}
	return err
}

func plot(plots map[string]float64, name string, value float64) error {
	if _, known := plots[name]; !known && len(plots) >= mostPlots {
		return fmt.Errorf("there are already %d plots, which is the limit; keep the name the same from frame to frame", mostPlots)
	}
	plots[name] = value
	return nil
}

func (l live) HUD(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		if len(l.s.hud) == mostHUDLines {
			return
		}
		l.s.hud = append(l.s.hud, strings.ToValidUTF8(line[:min(len(line), longestLine)], "?"))
	}
}

func (l live) Quit() { l.s.quit = true }

func (l live) Restart() { l.s.restartAsked = true }
