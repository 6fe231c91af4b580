// Package physics is the step. A Stepper calls its parts in order, and hands each a scene.Scene: the bodies, their box
// and walls, and the time to cover. The parts are packages that do not import this one. It starts no goroutines; a
// Team runs its blocks. Nothing here is safe for concurrent use unless its comment says so.
//
// A step has these phases. Those marked * run as blocks of rows, and a block writes only its own rows and results.
// Where resting contact or links need it, all from the kick on are repeated for each of several sub-steps.
// Where the forces need it, Cut repeats all phases for each of several parts.
//
//	Phase     Part     Reads                         Writes
//	forces*   force    the bodies in mid-step        accelerations
//	pairs*    pair     the bodies in mid-step        accelerations; its own neighbour lists, only when outworn
//	settle    force    how stiff the forces are      accelerations under strong drag; whether to cut the step
//	kick*     scene    accelerations                 velocities, by half of the step's change
//	evict*    hits     bodies, walls                 the positions of bodies that lie in a wall; which are crushed
//	links*    link     bodies, links                 ties, which the contacts' solver takes in; again after the move
//	contacts* contact  bodies, contacts              contacts; velocities and spins, so that no gap closes too far
//	lists*    broad    bodies                        the order of the rows, bounds, neighbour lists; only when outworn
//	scan*     hits     bodies, lists, contacts       tracks, the first events
//	islands*  hits     first events, lists, contacts the courses and tracks of a region's own bodies; in a large world
//	slabs*    hits     first events, lists, contacts a slab's courses, tracks and contacts; instead, in a large struck pile
//	hits      hits     the events that are left      any body's course, track and bound; contacts; merges
//	move*     scene    courses, accelerations        positions, velocities by the other half, laps, totals
//	contacts* contact  bodies, contacts              velocities and spins, so that nothing presses in; which piles sleep
//	lift      contact  bodies, contacts, lists       the positions of bodies, if their piles have sunk in
//
// Up to its last move a step can be stopped: every long loop asks Scene.Stopped. Whatever changes a body before then
// tells Scene.Journal first, and Undo puts the bodies back from that. State beside the bodies belongs in the checkpoint.
//
// Package solver finds the impulses of the contacts and links; its blocks are islands of contacts, or tiles of a large one.
// Package classic is the pass that only changes velocities, response is what one hit does, and geom holds the box.
// Package shape has the forms of walls, and wall says when a body hits one.
//
// The result does not depend on the team. Blocks are fixed, their results are read in block order, ties go by id, and
// the filters in front of the exact tests only ever let too much through.
package physics
