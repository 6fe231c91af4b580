package bench

import (
	"fmt"
	"io"
	"text/tabwriter"
)

// WriteTable prints the report for a person.
func (r *Report) WriteTable(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "%d bodies, %d workers, %d cores. Times are in ns per body and step.\n\n", r.Bodies, r.Workers, r.Cores)

	fmt.Fprint(table, "workload\ttime\tenergy drift")
	if r.Workloads[0].LAMMPS != nil {
		fmt.Fprint(table, "\tLAMMPS\tits drift\ttimes as fast")
	}
	for _, row := range r.Workloads {
		fmt.Fprintf(table, "\n%s\t%.1f\t%.0e", row.Name, row.NsPerBodyStep, row.EnergyDrift)
		if row.LAMMPS != nil {
			fmt.Fprintf(table, "\t%.1f\t%.0e\t%.1f", row.LAMMPS.NsPerBodyStep, row.LAMMPS.EnergyDrift, row.TimesAsFast)
		}
	}

	pour := &r.Pour
	fmt.Fprintf(table, "\n\npouring %d grains\tseconds\tworst overlap\n", pour.Grains)
	fmt.Fprintf(table, "Rubble\t%.2f\t%.1f%%", pour.Seconds, 100*pour.WorstOverlap)
	if pour.LAMMPS != nil {
		fmt.Fprintf(table, "\nLAMMPS\t%.2f\t%.1f%%", pour.LAMMPS.Seconds, 100*pour.LAMMPS.WorstOverlap)
		fmt.Fprintf(table, "\ntimes as fast\t%.1f", pour.TimesAsFast)
	}

	melt, flock := &r.Melt, &r.Flock
	fmt.Fprintf(table, "\n\nmelting %d atoms\tseconds\tenergy drift\n", melt.Atoms)
	fmt.Fprintf(table, "Rubble\t%.2f\t%.0e", melt.Seconds, melt.EnergyDrift)
	if melt.LAMMPS != nil {
		fmt.Fprintf(table, "\nLAMMPS\t%.2f\t%.0e", melt.LAMMPS.Seconds, melt.LAMMPS.EnergyDrift)
		fmt.Fprintf(table, "\ntimes as fast\t%.1f", melt.TimesAsFast)
	}
	fmt.Fprintf(table, "\n\na flock of %d\tms a frame\n", flock.Birds)
	fmt.Fprintf(table, "native\t%.2f\nin Lua\t%.2f\ntimes as fast\t%.0f", flock.NativeMs, flock.LuaMs, flock.TimesAsFast)

	fmt.Fprint(table, "\n\nworkers\ttime\tspeed-up\n")
	for _, row := range r.ByWorkers {
		fmt.Fprintf(table, "%d\t%.1f\t%.2f\n", row.Workers, row.NsPerBodyStep, row.SpeedUp)
	}
	fmt.Fprint(table, "\nbodies\ttime\trelative\n")
	for _, row := range r.ByBodies {
		fmt.Fprintf(table, "%d\t%.1f\t%.2f\n", row.Bodies, row.NsPerBodyStep, row.Relative)
	}

	fmt.Fprintf(table, "\nplacing %d bodies\t%.2f s\n", r.Largest.Bodies, r.Largest.PlaceSeconds)
	if r.Largest.PeakMB > 0 {
		fmt.Fprintf(table, "peak memory with them\t%.0f MB\n", r.Largest.PeakMB)
	}
	fmt.Fprintf(table, "lockstep over inline, 500 bodies\t%+.1f µs a step\n", r.Overheads.LockstepUs)
	fmt.Fprintf(table, "an empty on_collision\t%+.2f µs a hit\n", r.Overheads.HookUs)
	fmt.Fprintf(table, "stats() in every frame\t%+.1f%%\n", 100*r.Overheads.StatsShare)
	fmt.Fprintf(table, "a Lua loop from pos to vel\t%+.0f ns a body\n", r.Overheads.LoopNs)
	return table.Flush()
}
