package table

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rubble/engine/world"
)

// sample returns a file of testdata. LAMMPS (29 Sep 2021), ASE 3.29 and Rubble's first release wrote them.
// The LAMMPS box is tilted along all three axes.
func sample(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func dump(bounds, atoms string) string {
	return "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS " + bounds + "\nITEM: ATOMS " + atoms
}

const (
	upright = "pp pp pp\n-5 15\n0 14\n4 5"
	general = "abc origin pp pp pp\n10 2 0 1\n4 8 0 2\n0 4 8 0.25"
)

type columns = map[string]Column

func TestOtherProgramsFilesGiveTheirLastFrame(t *testing.T) {
	pos, vel := vec(9.5, 7, 4.25), vec(1, 0.25, -0.125)
	placed := world.Body{Pos: pos, Vel: fill.Vel, Radius: fill.Radius, Mass: fill.Mass}
	sized := world.Body{Pos: pos, Vel: fill.Vel, Radius: 0.75, Mass: fill.Mass}
	whole := world.Body{Pos: pos, Vel: vel, Radius: 0.75, Mass: 8}
	for name, c := range map[string]struct {
		text    string
		columns columns
		count   int
		second  world.Body
	}{
		"style atom":      {sample(t, "atom.lammpstrj"), nil, 3, placed},
		"style custom":    {sample(t, "custom.lammpstrj"), nil, 3, world.Body{Pos: pos, Vel: vel, Radius: 0.75, Mass: 2}},
		"unwrapped":       {sample(t, "unwrapped.lammpstrj"), nil, 3, sized},
		"both":            {sample(t, "xsu.lammpstrj"), nil, 3, placed},
		"upright, mixed":  {dump(upright, "xs y zs\n0 0 0\n0.725 7 0.25"), nil, 2, placed},
		"general box":     {dump(general, "xs ys zs\n0 0 0\n0.7777778 0.1805556 0.5"), nil, 2, placed},
		"x before xs":     {dump(upright, "xs ys zs x y z\n0 0 0 0 0 0\n1 1 1 9.5 7 4.25"), nil, 2, placed},
		"a compute":       {dump(upright, "x y z c_r\n0 0 0 1\n9.5 7 4.25 0.75"), columns{"radius": {Name: "c_r"}}, 2, sized},
		"LAMMPS's XYZ":    {sample(t, "lmp.xyz"), nil, 3, placed},
		"ASE's plain XYZ": {sample(t, "plain.xyz"), nil, 2, world.Body{Pos: vec(4.5, 5.5, 6.5), Vel: fill.Vel, Radius: 0.5, Mass: 1}},
		"ASE's momenta":   {sample(t, "ase.xyz"), nil, 2, world.Body{Pos: vec(4.5, 5.5, 6.5), Vel: vel, Radius: 0.5, Mass: 8}},
		"the release's":   {sample(t, "release.xyz"), nil, 2, whole},
		"its trajectory":  {sample(t, "release.csv"), nil, 2, whole},
		"OVITO's names": {"2\nLattice=\"9 0 0 0 9 0 0 0 9\" Properties=id:I:1:species:S:1:pos:R:3:Velocity:R:3:Radius:R:1:Mass:R:1\n" +
			"1 \"Type 1\" 0 0 0 0 0 0 1 1\n2 B 9.5 7 4.25 1 0.25 -0.125 0.75 8\n", nil, 2, whole},
		"Fortran":         {" 2\n\nC 0 0 0\nC 0.95D+01 7 4.25\n\n", nil, 2, placed},
		"names as remark": {"1\nid x y z r\n1 0 0 0 1\n2\nid x y z r\n1 0 0 0 1\n2 9.5 7 4.25 0.75", nil, 2, sized},
		"a fifth cell":    {"2\nrocks\nC 0 0 0 1\nC 9.5 7 4.25 1.5", columns{"diameter": {Number: 5}}, 2, sized},
		"a diameter":      {"x,y,z,Diameter\n0,0,0,1\n9.5,7,4.25,1.5", nil, 2, sized},
		"named": {"px,py,PZ (m),x,r,d\n0,0,0,0,1,1\n9.5,7,4.25,1,1,1.5",
			columns{"x": {Name: "px"}, "y": {Name: "py"}, "z": {Name: "pz"}, "diameter": {Name: "d"}}, 2, sized},
		"swapped":   {"x,y,z\n0,0,0\n9.5,4.25,7", columns{"y": {Name: "z"}, "z": {Name: "y"}}, 2, placed},
		"no header": {"0;0;0\n9,5;7;4,25", columns{"x": {Number: 1}, "y": {Number: 2}, "z": {Number: 3}}, 2, placed},
		"left out":  {"x,y,z,mass,size\n0,0,0,5,5\n9.5,7,4.25,5,5", columns{"mass": {}, "radius": {}, "vx": {}, "vy": {}, "vz": {}}, 2, placed},
	} {
		bodies, notices, err := read(c.text, c.columns)
		if err != nil || len(bodies) != c.count || len(notices) > 0 {
			t.Errorf("%s: %d bodies, %q, %v", name, len(bodies), notices, err)
			continue
		}
		// LAMMPS writes six digits.
		if got, want := bodies[1], c.second; got.Pos.Sub(want.Pos).Length() > 1e-4 || got.Vel != want.Vel ||
			got.Radius != want.Radius || got.Mass != want.Mass {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestDumpsThatCannotBeReadRightAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		sample(t, "nopos.lammpstrj"):                      `a.csv:21: no column is named x, y or z; the columns are "id", "type", "fx"`,
		sample(t, "momenta.xyz"):                          "a.csv:2: the file has momenta but no masses",
		sample(t, "atom.lammpstrj") + "ITEM: TIMESTEP\n8": "a.csv:25: the last frame has no ITEM: ATOMS",
		dump(upright, "x y\n1 2"):                         "a.csv:10: the file ends after 1 of the frame's 2 atoms",
		dump(upright, "x y\n1 2\n1 2\n1 2"):               "a.csv:4: the frame has 3 atoms, not 2",
		dump(upright, "x y\n1 2\n1"):                      "a.csv:11: the row has 1 cells, but the frame has 2 columns",
		dump(upright, "x y\n1 2\n-nan 2"):                 `a.csv:11: column 1 (x): "-nan" is not a number`,
		dump(upright, "x y c_diam\n1 2 3\n1 2 3"):         `a.csv:9: no column is named radius, but "c_diam" may hold it`,
		dump(general, "xs y\n1 2\n1 2"):                   "a.csv:9: the box is tilted",
		dump("pp pp pp\n0 1\n0\n0 1", "xs\n1\n1"):         "a.csv:7: a line of these BOX BOUNDS must have 2 numbers",
		"3\n\nC 1 2 3\n":                                  "a.csv:1: the file ends after 1 of the frame's 3 atoms",
		"1\n\nC 1 2 3\nC 4 5 6\n":                         `a.csv:4: "C 4 5 6" is not a number of atoms`,
		"1\n\n1 1 0.5 0.5 0.5\n":                          "a.csv:2: no column is named x, y or z; the columns are 1, 2, 3, 4, 5",
		"2\n\n1 2 3 4\n1.5 2 3 4\n":                       "a.csv:2: no column is named x, y or z",
		"1\nProperties=pos:R:3:mass:R\n1 2 3 4":           `a.csv:2: "mass:R" in Properties is not`,
		"1\nProperties=pos:R:999999999\n1 2 3":            "a.csv:2: the first row has 3 cells",
	} {
		if _, _, err := read(text, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestWhatIsLeftOutIsTold(t *testing.T) {
	for text, want := range map[string]string{
		"x,y,z\n":                                "a.csv:1: the table has no rows",
		"0\n\n":                                  "a.csv:1: the table has no rows",
		"x,y,z,vx,vy,vz,r,load\n1,2,3,4,5,6,7,8": `a.csv:1: no column was found for mass, and these were not understood: "load"`,
		"1\n\nC 1 2 3 4 5 6":                     "a.csv:2: no column was found for vx, vy, vz, radius, mass, and these were not understood: 5, 6, 7",
		"name,x\na,1\nTotal,1":                   "a.csv:3: this row sums up others",
		"t,id,x\n0,1,1\n1,1,2":                   `a.csv:1: the table is a trajectory, so only the rows with "t" = 1`,
		",x,vx_km_s\n0,1,2":                      "",
		"frame,x\n0,1\n1,2":                      `a.csv:1: column "frame" has several values`,
		"id,x,y,z,fx,note\n1,1,2,3,4,hello":      "",
	} {
		_, notices, err := read(text, nil)
		if got := strings.Join(notices, "\n"); err != nil || len(notices) > 1 || !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%q:\n got %s, %v\nwant %s", text, got, err, want)
		}
	}
}

func TestAGivenMassTurnsMomentaIntoVelocities(t *testing.T) {
	contents, err := Read(File{Text: sample(t, "momenta.xyz"), Fill: world.Body{Radius: 1, Mass: 39.948}, MassGiven: true})
	bodies := contents.Bodies
	if err != nil || bodies[1].Vel.Sub(vec(1, 0.25, -0.125)).Length() > 1e-12 {
		t.Errorf("got %+v, %v", bodies, err)
	}
}

func FuzzReadCSV(f *testing.F) {
	fuzz(f, "x,y,z,mass\n1.25,-2,1e-3,\"1,500\"\n", "title\nX;Radius (m)\n1.234.567,5;1 000\n\"", sample(f, "release.csv"),
		"# Columns: t id x_m (m) d\n0 1 2 3\n1 1 2 3\nTotal 1 2 3", "a,b\n1,2")
}

func FuzzReadLAMMPS(f *testing.F) {
	fuzz(f, sample(f, "atom.lammpstrj"), sample(f, "unwrapped.lammpstrj"), dump(general, "xs ys zs d\n0 0 0 1\n1 1 1 1"),
		dump(upright, "x vx mass\n1 2 3\n4 5 6"))
}

func FuzzReadXYZ(f *testing.F) {
	fuzz(f, sample(f, "ase.xyz"), sample(f, "lmp.xyz"), sample(f, "release.xyz"), "1\nx y z\n1 2 3\n1\nx y z\n1 2 3")
}

// fuzz wants every text to be refused with its place, or read as valid bodies that a dump gives back.
func fuzz(f *testing.F, seeds ...string) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range seeds {
		f.Add(seed, uint8(0))
		f.Add(seed, uint8(2))
		// Without -fuzz only these run, so each seed also comes with pieces of it cut out and put elsewhere.
		piece := func(text string) (from, to int) {
			from = random.IntN(len(text) + 1)
			return from, min(len(text), from+random.IntN(12))
		}
		for range 60 {
			from, to := piece(seed)
			start, end := piece(seed)
			f.Add(seed[:from]+seed[start:end]+seed[to:], uint8(random.IntN(3)))
		}
	}
	located := regexp.MustCompile(`^a\.csv:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string, xAt uint8) {
		var named columns
		if xAt > 0 {
			named = columns{"x": {Number: int(xAt)}, "mass": {}}
		}
		bodies, notices, err := read(text, named)
		if err != nil && !located.MatchString(err.Error()) {
			t.Errorf("an error without a place: %v", err)
		}
		if err == nil && len(bodies) == 0 && len(notices) == 0 {
			t.Error("no bodies, and no word of it")
		}
		for _, b := range bodies {
			if err := b.Validate(); err != nil {
				t.Errorf("accepted, but %v", err)
			}
		}
		checkRoundTrip(t, bodies)
	})
}
