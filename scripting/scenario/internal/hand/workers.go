package hand

import (
	"rubble/engine/frame"
	"rubble/engine/sim"
	"rubble/engine/world"
)

// workers is the engine's two.
type workers struct {
	past
	sim    *sim.Sim
	player Player
}

var workerNames = [2]sim.WorkerName{sim.CollisionWorker, sim.MovementWorker}

// workerCode is a worker's loop in outline. Each point stands before one of its lines.
var workerCode = []struct {
	point frame.Point
	line  string
}{
	{line: "while true do"},
	{frame.PointWait, "wait(event)"},
	{frame.PointLock, "lock(body)"},
	{frame.PointRead, "v = body.vel"},
	{frame.PointWriteBack, "write_back(body, new(v))"},
	{frame.PointReset, "reset(event)"},
	{frame.PointCheckStop, "if stop then break end"},
	{line: "end"},
}

func (w *workers) show() frame.Stepping {
	collisions, movement := w.sim.Internals().Holds()
	shown := frame.Stepping{Held: collisions.On || movement.On, Columns: []frame.Column{{Thread: "main", Doing: "runs the hooks"}}}
	for i, hold := range [2]sim.Hold{collisions, movement} {
		shown.Columns = append(shown.Columns, columnOf(workerNames[i], i+1, hold))
	}
	for _, step := range w.sim.Internals().HandSteps() {
		shown.Log = append(shown.Log, frame.Step{Number: step.Number, Thread: step.Thread, Text: step.Text, Body: world.ID(step.Subject)})
		shown.Done = step.Number
	}
	if deadlock := w.sim.Internals().StandingDeadlock(); len(deadlock.Waits) > 0 {
		shown.Finding, shown.IsFault, shown.Deadlocked = "deadlock: "+deadlock.String(), true, true
	}
	shown.CannotUndo = "The workers cannot undo a step: go forward again to step on."
	return w.or(shown)
}

func columnOf(name sim.WorkerName, color int, hold sim.Hold) frame.Column {
	column := frame.Column{Thread: string(name), Color: color, Doing: hold.Describe(), Blocked: hold.Blocked.For != ""}
	point := hold.Point
	if point == frame.PointHalfWritten {
		point = frame.PointWriteBack
	}
	if column.Blocked {
		point = frame.PointLock
	} else {
		column.Ways = []string{""}
	}
	for i, code := range workerCode {
		if hold.On && point != "" && code.point == point {
			column.Bodies, column.Source = hold.Bodies, [3]string{workerCode[i-1].line, code.line, workerCode[i+1].line}
		}
	}
	return column
}

func (w *workers) hold(on bool) (err error) {
	for _, name := range workerNames {
		if !on {
			w.sim.Release(name)
		} else if _, err = w.sim.Hold(name); err != nil {
			return err
		}
	}
	return nil
}

func (w *workers) step(_ int, name string, _ int) error {
	w.back = 0
	before := w.show()
	_, err := w.sim.Internals().AdvancePatiently(sim.WorkerName(name))
	if err == nil && before.Held {
		w.add(before)
	}
	if len(w.sim.Internals().StandingDeadlock().Waits) > 0 {
		w.player.SetPaused(true) // or a hook that steps the workers too would break it at once
	}
	return err
}
