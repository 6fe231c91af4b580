package run

import (
	"strings"

	"rubble/scripting/api"
)

// Settings returns those in force that hold for all materials.
func (r *Run) Settings() api.Settings {
	return r.host.Machine.Settings(r.InForce.Unpaired().With(r.Camera.settings()))
}

func (r *Run) IsFlat() bool { return r.InForce.IsFlat() }

// Configure changes settings, all or none.
func (r *Run) Configure(changes api.Settings) error {
	if err := r.configureEngine(changes); err != nil {
		return err
	}
	seed := r.InForce.Seed()
	r.InForce.Apply(changes)
	if r.InForce.Seed() != seed {
		r.reseed(r.InForce.Seed())
	}
	r.Camera.configure(changes, r.InForce)
	return nil
}

func (r *Run) configureEngine(changes api.Settings) error {
	differs := false
	for path, value := range changes {
		forWindow := strings.HasPrefix(path.Name, "camera.") || strings.HasPrefix(path.Name, "look.")
		differs = differs || !forWindow && value != r.InForce[path]
	}
	if !differs {
		return nil
	}
	if pair, ok := changes.OnePair(); ok {
		return r.Script.SetResponse(pair, r.InForce, changes)
	}
	engine, err := r.Script.Engine(r.InForce.With(changes))
	if err != nil {
		return err
	}
	return r.host.Sim.Configure(engine)
}
