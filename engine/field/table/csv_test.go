package table

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rubble/engine/world"
)

func vec(x, y, z float64) world.Vec3 { return world.Vec3{X: x, Y: y, Z: z} }

func read(text string, columns map[string]Column) ([]world.Body, []string, error) {
	contents, err := Read(File{Name: "a.csv", Text: text, Fill: fill, Columns: columns})
	return contents.Bodies, contents.Notices, err
}

var fill = world.Body{Vel: vec(0, 0, 9), Radius: 0.5, Mass: 1, Tag: "rock"}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []world.Body{fill, fill}
	want[0].Pos, want[0].Mass = vec(1.25, -2, 0.001), 1500
	want[1].Pos, want[1].Mass = vec(0.5, 3, 4), 2.125
	for name, text := range map[string]string{
		"clean":                 "x,y,z,mass\n1.25,-2,1e-3,1500\n0.5,3,4,2.125\n",
		"decimal commas":        "x;y;z;mass\n1,25;-2;1,00E-03;1500\n0,5;3;4;2,125",
		"quoted commas":         "\"x\",\"y\",\"z\",\"mass\"\n\"1,25\",-2,\"0,001\",1500\n\"0,5\",3,4,\"2,125\"\n",
		"tabs":                  "x\tnote\ty\tz\tmass\n1.25\t\t-2\t0.001\t1500\n.5\thi\t3\t4\t2.125\n",
		"aligned":               "#  x   y  z     mass\n  1.25 -2  0.001 1500 \n  0.5  +3  4     2.125\n",
		"order and case":        "MASS, Z, Y, X\n1500, 0.001, -2, 1.25\n2.125, 4, 3, 0.5\n",
		"units and names":       "Pos X (m),pos_y [m],position.z,m/kg\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n",
		"title and blanks":      "sep=,\n\"Rocks, x, y\",,,\nx,y\n\n,,,\nx,y,z,mass,,\n\n1.25,-2,0.001,1500,,\n,,,\n# the light one\nx,y,z,mass,,\n0.5,3,4,2.125,,\n \n",
		"extra columns":         "color,x,y,z,r,g,b,mass,note\n#ff0000,1.25,-2,0.001,9,9,9,1500,\"a, \"\"b\"\"\nc\"\n#00ff00,0.5,3,4,9,9,9,2.125,5\" wide\n",
		"row of units":          "x,y,z,mass\n[m],m,-,kg\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n",
		"from a README":         "```csv\nx,y,z,mass\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n```\n",
		"one stray point":       "x;y;z;mass\n1,25;-2;0,001;1500\n0.5;3;4;2,125",
		"thousands":             "x,y,z,mass\n1.25,\u22122,0.001,\"1,500\"\n0.5,3,4,2.125\n",
		"German thousands":      "x;y;z;mass\n1,25;-2;0,001;1.500,00\n0,5;3;4;2,125\n",
		"units after _":         "x_m,y_km,Z in m,mass_kg\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n",
		"units as words":        "x (m) y (m) z (m) mass [kg]\n1.25 -2 0.001 1500\n0.5 3 4 2.125\n",
		"label":                 "Columns: x,y,z,mass\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n",
		"label and spaces":      "# The columns: id x y z mass a b\n1 1.25 -2 0.001 1500 7 7\n2 0.5 3 4 2.125 7 7\n",
		"comment sign":          "% x y z mass fx\n1.25 -2 0.001 1500 7\n0.5 3 4 2.125 7\n",
		"a year as title":       "2024\nx y z mass\n1.25 -2 0.001 1500\n0.5 3 4 2.125\n",
		"total":                 "name,x,y,z,mass\na,1.25,-2,0.001,1500\nMax,0.5,3,4,2.125\nTotal,1.75,1,4.001,1502.125\nMean:,,,,751\n",
		"other totals":          "name,x,y,z,mass\na,1.25,-2,0.001,1500\nAll,1,1,1,1\nTotal kg,1,1,1,1\nSum 2 rocks,1,1,1,1\nAllen,0.5,3,4,2.125\n",
		"total further in":      "id,name,x,y,z,mass\n1,a,1.25,-2,0.001,1500\n2,b,0.5,3,4,2.125\n3,SUM,0,0,0,1502.125\n",
		"trajectory":            "t,id,x,y,z,mass\n0,1,9,9,9,9\n0.5,1,1.25,-2,0.001,1500\n0,2,9,9,9,9\n0.5,2,0.5,3,4,2.125\n0,3,9,9,9,9\n",
		"names that are no ids": "name,time,x,y,z,mass\nrock,1,1.25,-2,0.001,1500\nrock,1,0.5,3,4,2.125\n",
		"a total eclipse":       "x,y,z,mass,eclipse\n1.25,-2,0.001,1500,none\n0.5,3,4,2.125,total\n",
		"no notes":              "id x y z mass note\n1 1.25 -2 0.001 1500\n2 0.5 3 4 2.125\n",
		"times of birth":        "time,id,x,y,z,mass\n0,1,1.25,-2,0.001,1500\n1,2,0.5,3,4,2.125\n",
		"dump, restarted": "frame,time,id,x,y,z,mass\n0,0,1,9,9,9,9\n5,1,1,9,9,9,9\n9,2,1,9,9,9,9\n0,0,2,9,9,9,9\n" +
			"5,1,2,1.25,-2,0.001,1500\n5,1,3,0.5,3,4,2.125\n",
		"French thousands": "x;y;z;mass\n1,25;-2;0,001;1\u202f500\n0,5;3;4;2,125\n",
	} {
		if got, _, err := read(text, nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestTableErrorsNameRowColumnAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "a.csv:1: the file is empty",
		"x,y\nNaN,n/a\n1,2":            `a.csv:2: column 1 (x): "NaN" is not a number`,
		"1,2,3\n":                      "a.csv:1: no header found",
		"title\n\nx,y\n1,2\n\n3,abc":   `a.csv:6: column 2 (y): "abc" is not a number`,
		"x,y\n1,NaN":                   `a.csv:2: column 2 (y): "NaN" is not a number`,
		"x,y\n#N/A,1":                  `a.csv:2: column 1 (x): "#N/A" is not a number`,
		"x;y\n1.2.3;1":                 `a.csv:2: column 1 (x): "1.2.3" is not a number`,
		"x,y\n1,1e999":                 "a.csv:2: column 2 (y): the value is +Inf; it must be",
		"x,radius\n1,0":                "a.csv:2: column 2 (radius): the value is 0; it must be",
		"x,y,z\n1,,3":                  "a.csv:2: column 2 (y): the cell is empty",
		"x,y,z\n1,2":                   "a.csv:2: column 3 (z): the row ends after 2 of the header's 3 cells",
		"x,y\n1,5,2,5":                 "a.csv:2: the row has 4 cells but the header has 2",
		"x,y\n1,2\n\nx,y,mass\n3,4,5":  "a.csv:4: a second table begins here, below the one of line 1",
		"x,y,X\n":                      "a.csv:1: columns 1 and 3 are both x",
		"x,y,raduis\n":                 `a.csv:1: column 3 is "raduis"; did you mean radius?`,
		"px,py,pz\n1,2,3":              `a.csv:1: no header found: no column is named x, y or z; the columns are "px", "py", "pz". Name`,
		"a,b,mass\n1,2,3":              `a.csv:1: no column is named x, y or z; the columns are "a", "b", "mass"`,
		"x,y,z0\n1,2,3":                `a.csv:1: no column is named z, but "z0" may hold it; the columns are "x", "y", "z0"`,
		"x,y,px,py\n1,2,3,4":           `a.csv:1: no column is named vx, but "px" may hold it`,
		"x_m_s,y_m_s\n1,2":             "a.csv:1: no header found",
		"x,y,u,v\n1,2,3,4":             `a.csv:1: no column is named vx, but "u" may hold it`,
		"x,y,dx/dt\n1,2,3":             `a.csv:1: no column is named vx, but "dx/dt" may hold it`,
		"x,y,Weight (kg)\n1,2,3":       `a.csv:1: no column is named mass, but "Weight (kg)" may hold it`,
		"x,y,grainRadius\n1,2,3":       `a.csv:1: no column is named radius, but "grainRadius" may hold it`,
		"Rock data x,y,z\n1,2,3":       `a.csv:1: no column is named x, but "Rock data x" may hold it`,
		"Rock data x y fx fy\n1 2 0 0": "a.csv:1: the header has 6 words",
		"x;mass\n0,5;1.500":            `a.csv:2: column 2 (mass): "1.500" could be a fraction or the whole number 1500`,
		"x\tmass\n1\t1,500":            `a.csv:2: column 2 (mass): "1,500" could be a fraction or the whole number 1500`,
		"x,y,note\n1,2,\"a\n3,4,b\n":   "a.csv:2: a quote opens in this row and is not closed",
	} {
		if _, _, err := read(text, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func checkRoundTrip(t *testing.T, bodies []world.Body) {
	t.Helper()
	var text strings.Builder
	if err := WriteCSV(&text, slices.Values(bodies)); err != nil {
		t.Fatal(err)
	}
	back, _, err := read(text.String(), nil)
	if err != nil || len(back) != len(bodies) {
		t.Fatalf("%d of %d bodies, %v", len(back), len(bodies), err)
	}
	for i := range back {
		for column, want := range valuesOf(&bodies[i]) {
			if got := *valuesOf(&back[i])[column]; math.Float64bits(got) != math.Float64bits(*want) {
				t.Fatalf("body %d, %s: %g, want %g", i, Quantities[column], got, *want)
			}
		}
	}
}

func TestADumpReadsBackBitForBit(t *testing.T) {
	rng, bodies := rand.New(rand.NewPCG(1, 1)), make([]world.Body, 500)
	draw := func() world.Vec3 { return vec(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()) }
	for i := range bodies {
		bodies[i] = world.Body{Pos: draw().Scale(50), Vel: draw(), Radius: rng.ExpFloat64(), Mass: rng.ExpFloat64()}
	}
	edge := world.Body{Pos: vec(math.Copysign(0, -1), 5e-324, 1.234), Vel: vec(-world.Largest, 0, world.Largest), Radius: world.Smallest, Mass: world.Largest}
	checkRoundTrip(t, append(bodies, edge))
	checkRoundTrip(t, nil)
}
