// Package physics is the step: the search for pairs, the response to hits, resting contact and forces.
// It starts no goroutines; a Team runs its blocks. Nothing here is safe for concurrent use unless its comment says so.
//
// A step has these phases. Those marked * run as blocks of rows, and a block writes only its own rows and results.
//
//	forces*   reads the bodies as they would be in mid-step; writes accelerations
//	kick*     adds half of each acceleration to its velocity
//	contacts  writes the velocities of bodies that rest on something, so that no gap closes too far
//	lists*    when too many bodies have outrun them: sorts the rows by cell and lists each body's neighbours
//	scan*     reads the bodies; writes each one's track, and the first hits
//	islands*  in a large world: does the next phase for small groups of bodies that meet no others, region by region
//	hits      in time order: writes the two bodies of each hit, each on its own clock, and predicts them anew
//	move*     brings every body to the end of the step, and adds the other half of the kick
//	contacts  stops what would still press into a contact
//
// The result does not depend on the team. Blocks are fixed, their results are read in block order, ties go by id, and
// the filters in front of the exact tests only ever let too much through.
package physics
