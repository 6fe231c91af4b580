package field

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rubble/engine/world"
)

var fill = world.Body{Vel: vec(0, 0, 9), Radius: 0.5, Mass: 1, Tag: "rock"}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []world.Body{fill, fill}
	want[0].Pos, want[0].Mass = vec(1.25, -2, 0.001), 1500
	want[1].Pos, want[1].Mass = vec(0.5, 3, 4), 2.125
	for name, text := range map[string]string{
		"clean":            "x,y,z,mass\n1.25,-2,1e-3,1500\n0.5,3,4,2.125\n",
		"decimal commas":   "x;y;z;mass\n1,25;-2;1,00E-03;1500\n0,5;3;4;2,125",
		"quoted commas":    "\"x\",\"y\",\"z\",\"mass\"\n\"1,25\",-2,\"0,001\",1500\n\"0,5\",3,4,\"2,125\"\n",
		"tabs":             "x\tnote\ty\tz\tmass\n1.25\t\t-2\t0.001\t1500\n.5\thi\t3\t4\t2.125\n",
		"aligned":          "#  x   y  z     mass\n  1.25 -2  0.001 1500 \n  0.5  +3  4     2.125\n",
		"order and case":   "MASS, Z, Y, X\n1500, 0.001, -2, 1.25\n2.125, 4, 3, 0.5\n",
		"units and names":  "Pos X (m),pos_y [m],position.z,m/kg\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n",
		"title and blanks": "sep=,\n\"Rocks, x, y\",,,\nx,y\n\n,,,\nx,y,z,mass,,\n\n1.25,-2,0.001,1500,,\n,,,\n# the light one\nx,y,z,mass,,\n0.5,3,4,2.125,,\n \n",
		"extra columns":    "color,x,y,z,r,g,b,mass,note\n#ff0000,1.25,-2,0.001,9,9,9,1500,\"a, \"\"b\"\"\nc\"\n#00ff00,0.5,3,4,9,9,9,2.125,5\" wide\n",
		"row of units":     "x,y,z,mass\n[m],m,-,kg\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n",
		"from a README":    "```csv\nx,y,z,mass\n1.25,-2,0.001,1500\n0.5,3,4,2.125\n```\n",
		"one stray point":  "x;y;z;mass\n1,25;-2;0,001;1500\n0.5;3;4;2,125",
		"thousands":        "x,y,z,mass\n1.25,\u22122,0.001,\"1,500\"\n0.5,3,4,2.125\n",
		"German thousands": "x;y;z;mass\n1,25;-2;0,001;1.500,00\n0,5;3;4;2,125\n",
		"French thousands": "x;y;z;mass\n1,25;-2;0,001;1\u202f500\n0,5;3;4;2,125\n",
	} {
		if got, err := ReadCSV("a.csv", text, fill); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestTableErrorsNameRowColumnAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "a.csv:1: the file is empty",
		"x,y\nNaN,n/a\n1,2":          `a.csv:2: column 1 (x): "NaN" is not a number`,
		"1,2,3\n":                    "a.csv:1: no header found",
		"title\n\nx,y\n1,2\n\n3,abc": `a.csv:6: column 2 (y): "abc" is not a number`,
		"x,y\n1,NaN":                 `a.csv:2: column 2 (y): "NaN" is not a number`,
		"x,y\n#N/A,1":                `a.csv:2: column 1 (x): "#N/A" is not a number`,
		"x;y\n1.2.3;1":               `a.csv:2: column 1 (x): "1.2.3" is not a number`,
		"x,y\n1,1e999":               "a.csv:2: column 2 (y): the value is +Inf; it must be",
		"x,radius\n1,0":              "a.csv:2: column 2 (radius): the value is 0; it must be",
		"x,y,z\n1,,3":                "a.csv:2: column 2 (y): the cell is empty",
		"x,y,z\n1,2":                 "a.csv:2: column 3 (z): the row ends after 2 of the header's 3 cells",
		"x,y\n1,5,2,5":               "a.csv:2: the row has 4 cells but the header has 2",
		"x,y,X\n":                    "a.csv:1: columns 1 and 3 are both x",
		"x,y,raduis\n":               `a.csv:1: column 3 is "raduis"; did you mean radius?`,
		"x,y,Diameter\n":             `a.csv:1: column 3 is "Diameter"; halve`,
		"x;mass\n0,5;1.500":          `a.csv:2: column 2 (mass): "1.500" could be a fraction or the whole number 1500`,
		"x\tmass\n1\t1,500":          `a.csv:2: column 2 (mass): "1,500" could be a fraction or the whole number 1500`,
		"x,y,note\n1,2,\"a\n3,4,b\n": "a.csv:2: a quote opens in this row and is not closed",
	} {
		if _, err := ReadCSV("a.csv", text, fill); err == nil || !strings.HasPrefix(err.Error(), want) {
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
	back, err := ReadCSV("dump.csv", text.String(), world.Body{})
	if err != nil || len(back) != len(bodies) {
		t.Fatalf("%d of %d bodies, %v", len(back), len(bodies), err)
	}
	for i := range back {
		for column, want := range columnsOf(&bodies[i]) {
			if got := *columnsOf(&back[i])[column]; math.Float64bits(got) != math.Float64bits(*want) {
				t.Fatalf("body %d, %s: %g, want %g", i, columnNames[column], got, *want)
			}
		}
	}
}

func TestADumpReadsBackBitForBit(t *testing.T) {
	bodies := bodiesOf(t, Spec{Count: 500, RadiusLo: 0.1, RadiusHi: 1, Density: 1, Dispersion: 1}, spaceOf(cube(50), world.Reflect), nil, 1)
	edge := world.Body{Pos: vec(math.Copysign(0, -1), 5e-324, 1.234), Vel: cube(-world.Largest), Radius: world.Smallest, Mass: world.Largest}
	checkRoundTrip(t, append(bodies, edge))
	checkRoundTrip(t, nil)
}

func FuzzReadCSV(f *testing.F) {
	f.Add("x,y,z,mass\n1.25,-2,1e-3,\"1,500\"\n")
	f.Add("title\nX;Radius (m)\n1.234.567,5;1 000\n\"")
	located := regexp.MustCompile(`^a\.csv:[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		bodies, err := ReadCSV("a.csv", text, fill)
		if err != nil && !located.MatchString(err.Error()) {
			t.Errorf("an error without a place: %v", err)
		}
		for _, b := range bodies {
			if err := b.Validate(); err != nil {
				t.Errorf("accepted, but %v", err)
			}
		}
		checkRoundTrip(t, bodies)
	})
}
