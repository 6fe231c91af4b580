package bench

import (
	"context"
	"time"

	"rubble/engine/sim"
	"rubble/engine/world"
)

// Rubble steps the scene in lockstep on so many threads.
func (s *Scene) Rubble(ctx context.Context, workers int) (Result, error) {
	simulation, err := s.simulation(workers, world.DefaultSettings().Responses)
	if err != nil {
		return Result{}, err
	}
	defer simulation.Close()
	if err := step(ctx, simulation, warmUpSteps); err != nil {
		return Result{}, err
	}
	before, start := simulation.Stats().KineticEnergy, time.Now()
	if err := step(ctx, simulation, timedSteps); err != nil {
		return Result{}, err
	}
	elapsed := time.Since(start)
	return s.result(elapsed, before, simulation.Stats().KineticEnergy), nil
}

func (s *Scene) simulation(workers int, responses world.Responses) (*sim.Sim, error) {
	settings := world.DefaultSettings()
	settings.Space, settings.Responses, settings.Threads.Workers = s.space, responses, workers
	simulation, err := sim.New(settings)
	if err != nil {
		return nil, err
	}
	simulation.Reserve(s.bodies.Len())
	for i := range s.bodies.Len() {
		if _, err := simulation.Add(s.bodies.Body(i)); err != nil {
			simulation.Close()
			return nil, err
		}
	}
	return simulation, nil
}

func step(ctx context.Context, simulation *sim.Sim, steps int) error {
	for range steps {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := simulation.Step(); err != nil {
			return err
		}
	}
	return nil
}
