package output

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/field/table"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/scenario"
)

// Dump is the file of --dump: the bodies of the last frame, or a trajectory that ends with them.
type Dump struct {
	draft  *Draft
	xyz    bool
	every  uint64         // 0 for the last frame alone
	frames uint64         // taken; unlike the simulation's count, it runs on through a restart
	tagIDs map[string]int // from 1, in the order of their first body; 0 is no tag

	header []string // the attributes' columns in a trajectory of CSV; nil until its first line is written
}

// BeginDump starts a dump of a scenario that is about to run. Follow it with End or Discard.
func BeginDump(file *File, every int) (*Dump, error) {
	draft, err := file.Begin()
	if err != nil {
		return nil, err
	}
	d := &Dump{draft: draft, xyz: file.Extension() == ".xyz", every: uint64(every), tagIDs: map[string]int{"": 0}}
	return d, nil
}

// Start adds the bodies before the first frame to a trajectory.
func (d *Dump) Start(s *scenario.Scenario) error {
	if d.onStride() {
		return d.add(s.Sim())
	}
	return nil
}

// Take adds the frame that has just ended, if it is one of a trajectory's.
func (d *Dump) Take(s *scenario.Scenario) error {
	d.frames++
	return d.Start(s)
}

// End adds the last frame, unless it is there already, and writes the file.
func (d *Dump) End(s *scenario.Scenario) error {
	defer d.Discard()
	if !d.onStride() {
		if err := d.add(s.Sim()); err != nil {
			return err
		}
	}
	return d.draft.Commit()
}

// Discard leaves the file as it was.
func (d *Dump) Discard() { d.draft.Discard() }

func (d *Dump) onStride() bool { return d.every > 0 && d.frames%d.every == 0 }

func (d *Dump) add(simulation *sim.Sim) error {
	switch {
	case d.xyz:
		d.addXYZ(simulation)
	case d.every > 0:
		d.addRows(simulation)
	default:
		return d.draft.of.explain(table.WriteCSV(d.draft, simulation.All(), attributeColumns(simulation)...))
	}
	return d.draft.Failure()
}

func attributeColumns(simulation *sim.Sim) (columns []table.Further) {
	for index, attribute := range simulation.Attributes() {
		columns = append(columns, table.Further{Name: table.ColumnName(attribute.Name), Of: func(id world.ID) float64 {
			value, _ := simulation.Attribute(id, index)
			return value
		}})
	}
	return columns
}

// addRows keeps to the attributes of the first frame. One that a reload has dropped since has empty cells.
func (d *Dump) addRows(simulation *sim.Sim) {
	columns := attributeColumns(simulation)
	if d.header == nil {
		d.header = []string{}
		for _, column := range columns {
			d.header = append(d.header, column.Name)
		}
		fmt.Fprintln(d.draft, strings.Join(append([]string{"frame,time,id,x,y,z,vx,vy,vz,radius,mass"}, d.header...), ","))
	}
	moment := fmt.Sprintf("%d,%v,", simulation.Frame(), simulation.Time())
	for b := range simulation.All() {
		row := strconv.AppendUint(append(d.draft.AvailableBuffer(), moment...), uint64(b.ID), 10)
		row = appendEach(row, ',', b.Pos.X, b.Pos.Y, b.Pos.Z, b.Vel.X, b.Vel.Y, b.Vel.Z, b.Radius, b.Mass)
		for _, name := range d.header {
			row = append(row, ',')
			if i := slices.IndexFunc(columns, func(column table.Further) bool { return column.Name == name }); i >= 0 {
				row = strconv.AppendFloat(row, columns[i].Of(b.ID), 'g', -1, 64)
			}
		}
		_, _ = d.draft.Write(append(row, '\n')) // the draft keeps the error
	}
}

// xyzColumns has mass and motion twice: OVITO knows them as mass and velo, and ASE as masses and momenta.
// It has the tag twice, as OVITO skips columns of text. The attributes follow, each under its name.
const xyzColumns = "species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:masses:R:1:momenta:R:3:id:I:1:tag:S:1:tag_id:I:1"

// xyzVersion counts the changes of xyzColumns. Version 1 lacks tag_id, and does not name its version.
const xyzVersion = 2

func (d *Dump) addXYZ(simulation *sim.Sim) {
	space, periodic := simulation.Settings().Space, "F F F"
	fmt.Fprintln(d.draft, simulation.Len())
	if size := space.Size; space.Boundary != world.Open {
		fmt.Fprintf(d.draft, `Lattice="%v 0 0 0 %v 0 0 0 %v" Origin="%v %v %v" `, size.X, size.Y, size.Z, -size.X/2, -size.Y/2, -size.Z/2)
	}
	if space.Boundary == world.Wrap {
		periodic = "T T T"
	}
	properties, attributes := xyzColumns, attributeColumns(simulation)
	for _, column := range attributes {
		properties += ":" + column.Name + ":R:1"
	}
	fmt.Fprintf(d.draft, "Properties=%s RubbleDump=%d pbc=%q Time=%v Frame=%d\n",
		properties, xyzVersion, periodic, simulation.Time(), simulation.Frame())
	for b := range simulation.All() {
		momentum := b.Vel.Scale(b.Mass)
		row := appendEach(append(d.draft.AvailableBuffer(), 'X'), ' ',
			b.Pos.X, b.Pos.Y, b.Pos.Z, b.Vel.X, b.Vel.Y, b.Vel.Z, b.Radius, b.Mass, b.Mass, momentum.X, momentum.Y, momentum.Z)
		row = strconv.AppendUint(append(row, ' '), uint64(b.ID), 10)
		row = append(append(row, ' '), cmp.Or(strings.Map(wordLetter, b.Tag), "-")...)
		row = strconv.AppendInt(append(row, ' '), int64(d.tagID(b.Tag)), 10)
		for _, column := range attributes {
			row = appendEach(row, ' ', column.Of(b.ID))
		}
		_, _ = d.draft.Write(append(row, '\n')) // the draft keeps the error
	}
}

func (d *Dump) tagID(tag string) int {
	id, known := d.tagIDs[tag]
	if !known {
		id = len(d.tagIDs)
		d.tagIDs[tag] = id
	}
	return id
}

// wordLetter keeps a tag to one word that every reader takes whole.
func wordLetter(letter rune) rune {
	if letter <= ' ' || letter > '~' || letter == '"' {
		return '_'
	}
	return letter
}

func appendEach(row []byte, separator byte, numbers ...float64) []byte {
	for _, n := range numbers {
		row = strconv.AppendFloat(append(row, separator), n, 'g', -1, 64)
	}
	return row
}
