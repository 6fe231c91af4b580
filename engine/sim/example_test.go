package sim_test

import (
	"fmt"
	"log"

	"rubble/engine/sim"
)

// Two spheres meet head on, between two steps, and the hit is still exact.
func Example() {
	settings := sim.DefaultSettings()
	settings.Responses.Default.Restitution = 0.5
	world, err := sim.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()

	for _, body := range []sim.Body{
		{Pos: sim.Vec3{X: -2}, Vel: sim.Vec3{X: 3}, Radius: 0.5, Mass: 1},
		{Pos: sim.Vec3{X: 2}, Vel: sim.Vec3{X: -4}, Radius: 0.5, Mass: 2},
	} {
		if _, err := world.Add(body); err != nil {
			log.Print(err)
			return
		}
	}

	world.Record(true, false)
	for world.Time() < 1 {
		if err := world.Step(); err != nil {
			log.Print(err)
			return
		}
		for _, hit := range world.Hits() {
			fmt.Printf("bodies %d and %d hit at t = %.6f\n", hit.A, hit.B, hit.Time)
		}
	}
	for body := range world.All() {
		fmt.Printf("body %d leaves at %.1f\n", body.ID, body.Vel.X)
	}
	// Output:
	// bodies 1 and 2 hit at t = 0.428571
	// body 1 leaves at -4.0
	// body 2 leaves at -0.5
}

// A force works on a batch of bodies at a time, on the workers.
func ExampleForce() {
	world, err := sim.New(sim.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	defer world.Close()
	id, _ := world.Add(sim.Body{Pos: sim.Vec3{X: 1}, Radius: 0.1, Mass: 1})

	spring := func(batch *sim.Batch) error {
		for i, pos := range batch.Pos {
			batch.Force[i] = batch.Force[i].Sub(pos)
		}
		return nil
	}
	world.SetForces([]sim.Force{{Apply: spring, Concurrent: true}})
	for world.Time() < 2 && err == nil {
		err = world.Step()
	}
	body, _ := world.Body(id)
	fmt.Printf("x = %.3f, as cos 2 is\n", body.Pos.X)
	// Output: x = -0.416, as cos 2 is
}
