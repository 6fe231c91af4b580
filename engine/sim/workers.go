package sim

import (
	"fmt"
	"time"

	"rubble/engine/async"
	"rubble/engine/worker"
	"rubble/engine/worker/lab"
)

// workers keeps the two workers running as the settings say, and counts what goes wrong between them.
type workers struct {
	collisions, movement role
	settings             Threads
	lab                  *lab.Lab
	stepTime             time.Duration // of the last step

	velocityRaces                async.Races
	deadlocksBefore              uint64 // at the last Reset
	deadlocksSeen, deadlocksTold uint64
	notices, deadlockNotices     []string
}

func newWorkers() *workers {
	w := &workers{lab: lab.New()}
	w.collisions.Role, w.movement.Role = worker.NewRole(w.lab, string(CollisionWorker)), worker.NewRole(w.lab, string(MovementWorker))
	return w
}

func (w *workers) roles() [2]*role { return [2]*role{&w.collisions, &w.movement} }

// start brings the threads in line with the settings, and replaces those that have been stopped. It waits for no pass.
func (w *workers) start(settings Threads) {
	if settings.Fault != w.settings.Fault {
		w.deadlocksTold = 0
	}
	w.settings, w.collisions.setting, w.movement.setting = settings, settings.Collisions, settings.Movement
	if settings.Mode == Inline {
		return
	}
	for _, r := range w.roles() {
		for _, refusal := range r.start(settings) {
			w.notices = append(w.notices, "threads."+r.Name+": "+refusal)
		}
	}
}

// stop ends both workers in the classic order.
func (w *workers) stop() {
	for _, r := range w.roles() {
		if r.Gate.Closed() && r.worker != nil { // told where it was paused, so the result does not depend on timing
			r.worker.Stop()
		}
		r.Gate.SetClosed(false)
	}
	w.movement.stop()
	w.collisions.stop()
}

// recover tells of new deadlocks, and replaces the workers that the watchdog stopped to break them.
func (w *workers) recover() {
	const toldInFull = 3
	count, latest := w.lab.Deadlocks()
	if count == w.deadlocksSeen {
		return
	}
	w.deadlocksSeen = count
	w.deadlocksTold++
	if w.deadlocksTold <= toldInFull {
		notice := fmt.Sprintf("deadlock: %s. The watchdog broke it", latest)
		if w.deadlocksTold == toldInFull {
			notice += ", and will only count any more"
		}
		w.deadlockNotices = append(w.deadlockNotices, notice)
	}
	if w.collisions.worker != nil {
		w.start(w.settings)
	}
}

// settle waits until no paused worker can move by itself, and returns where one of them is.
func (w *workers) settle(asked *role) Hold {
	w.lab.Main.Mark(lab.Waiting)
	defer w.lab.Main.Mark(lab.Running)
	// One worker's last move can free the other, so it takes two quiet looks in a row.
	for quiet := 0; quiet < 2; {
		w.recover()
		quiet++
		for _, r := range w.roles() {
			if _, settled := r.Locate(); !settled {
				quiet = 0
			}
		}
		if quiet == 0 {
			time.Sleep(50 * time.Microsecond)
		}
	}
	return asked.hold()
}

// races returns the counts since the last Reset.
func (w *workers) races(missedHits uint64) Races {
	deadlocks, _ := w.lab.Deadlocks()
	return Races{
		TornReads: w.velocityRaces.TornReads.Load(), LostUpdates: w.velocityRaces.LostUpdates.Load(),
		LockWaits: w.lab.LockWaits.Load(), Deadlocks: deadlocks - w.deadlocksBefore, MissedHits: missedHits,
	}
}

// resetCounts needs the workers to have ended.
func (w *workers) resetCounts() {
	for _, r := range w.roles() {
		r.throttle = worker.Throttle{}
		r.Signals.Store(0)
		r.Lost.Store(0)
		r.Passes.Store(0)
	}
	w.velocityRaces = async.Races{}
	w.lab.LockWaits.Store(0)
	w.deadlocksBefore, _ = w.lab.Deadlocks()
}
