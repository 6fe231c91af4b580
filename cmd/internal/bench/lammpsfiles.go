package bench

import (
	"fmt"
	"math"
)

const (
	dataFile  = "bodies.data"
	inputFile = "bench.in"
	// subSteps is how many steps LAMMPS's springs need within one dt.
	subSteps = 3
)

func (s *Scene) lammpsInput() []byte {
	return fmt.Appendf(nil, `units lj
atom_style sphere
newton on
boundary f f f
atom_modify sort 60 0
comm_modify vel yes
read_data %[1]s

pair_style gran/hooke %[2]g 0 0 0 0 0
pair_coeff * *
neighbor %[3]g bin
neigh_modify delay 0 every 1 check yes
fix move all nve
fix wallx all wall/gran hooke %[2]g 0 0 0 0 0 xplane -%[4]g %[4]g
fix wally all wall/gran hooke %[2]g 0 0 0 0 0 yplane -%[4]g %[4]g
fix wallz all wall/gran hooke %[2]g 0 0 0 0 0 zplane -%[4]g %[4]g
timestep %[5]g

thermo_style custom step ke
thermo_modify norm no
run %[6]d
print "kinetic energy $(ke)"
run %[7]d
print "kinetic energy $(ke)"
`, dataFile, s.workload.stiffness, s.workload.skin, s.space.Size.X/2, dt/subSteps, warmUpSteps*subSteps, timedSteps*subSteps)
}

func (s *Scene) lammpsData() []byte {
	count := s.bodies.Len()
	data := fmt.Appendf(nil, "%s\n\n%d atoms\n1 atom types\n\n", s.workload.Name, count)
	for axis, name := range "xyz" {
		data = fmt.Appendf(data, "-%[1]g %[1]g %[2]clo %[2]chi\n", (s.space.Size.At(axis)+1)/2, name)
	}
	data = append(data, "\nAtoms # sphere\n\n"...)
	for i := range count {
		b := s.bodies.Body(i)
		density := b.Mass / (4.0 / 3 * math.Pi * b.Radius * b.Radius * b.Radius)
		data = fmt.Appendf(data, "%d 1 %g %g %g %g %g\n", i+1, 2*b.Radius, density, b.Pos.X, b.Pos.Y, b.Pos.Z)
	}
	data = append(data, "\nVelocities\n\n"...)
	for i := range count {
		v := s.bodies.Body(i).Vel
		data = fmt.Appendf(data, "%d %g %g %g 0 0 0\n", i+1, v.X, v.Y, v.Z)
	}
	return data
}
