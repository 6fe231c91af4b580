package sweep

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestValues(t *testing.T) {
	for list, want := range map[string]string{
		"0.5:1:0.1": "0.5|0.6|0.7|0.8|0.9|1", "0:0.3:0.1": "0|0.1|0.2|0.3", "1:3": "1|2|3", "3:1": "3|2|1", "2:2": "2",
		"1:0:-0.5": "1|0.5|0", "-1:1": "-1|0|1", "0:1:0.3": "0|0.3|0.6|0.9", "1e-3:3e-3:1e-3": "0.001|0.002|0.003",
		".5:1.:.5": "0.5|1", "010:011": "10|11", "0, 10:12,ice": "0|10|11|12|ice", `a\,b,12\:30,c:d`: "a,b|12:30|c:d", "": "",
		"9007199254740992:9007199254740993": "9007199254740992|9007199254740993",
	} {
		if got, err := ParseValues(list); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, %v; want %s", list, got, err, want)
		}
	}
	for list, want := range map[string]string{
		"1:5:0": "never reaches 5", "1:5:-1": "never reaches 5", "0.5:1": "needs a step", "1:": "FIRST:LAST", "1:x": "FIRST:LAST",
		"1:2:1:1": "FIRST:LAST", "0:1e999": "more than", "0:1:1e-9": "more than", "1,,2": "empty item",
	} {
		if _, err := ParseValues(list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", list, err, want)
		}
	}
}

func TestShardsShareOutEachRunOnce(t *testing.T) {
	var all []int
	for _, text := range []string{"1/4", "2/4", "3/4", "4/4"} {
		var shard Shard
		if err := shard.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
		all = append(all, shard.Of(6)...)
	}
	if !slices.Equal(all, []int{1, 5, 2, 6, 3, 4}) {
		t.Errorf("got %v", all)
	}
	for _, text := range []string{"0/4", "5/4", "1", "1/0", "a/b"} {
		if new(Shard).UnmarshalText([]byte(text)) == nil {
			t.Errorf("%s was taken", text)
		}
	}
}

func TestAFaultIsToldApartFromPrints(t *testing.T) {
	for said, want := range map[string]string{
		"a.lua:1: a notice\nhello\na.lua:7: two\nlines\n    7 | error(x)\ntraceback:\n  a.lua:7: in f\n  a.lua:9: in update\n": "a.lua:7: two lines",
		strings.Repeat("chatter\n", 1<<16) + "the world is full\n":                                                             "the world is full",
		"rubble: --set: e is 2\nSee \"rubble --help\".\n":                                                                      "e is 2",
	} {
		var end tail
		if _, err := end.Write([]byte(said)); err != nil || end.fault() != want || len(end.text) > 1<<17 {
			t.Errorf("got %q of %d bytes, want %q", end.fault(), len(end.text), want)
		}
	}
}

func TestTheTableHasEveryRunsColumns(t *testing.T) {
	first, err := flatten([]byte(`{"momentum":[1,-2,null],"params":{"time":1,"other":true},"plots":{"b":0.1}}`))
	second, secondErr := flatten([]byte(`{"outcomes":[{"label":"word","value":"=1+1"}],"plots":{"a":2},"histograms":{"h":{"counts":[1],"mean":3}}}`))
	table := Table{
		plan: &Plan{Axes: []Axis{{"time", true, []string{"1", "-2", "@3"}}}},
		rows: []row{{1, first, nil}, {2, second, nil}, {3, nil, errors.New("+no")}},
	}
	var text strings.Builder
	if err := errors.Join(err, secondErr, table.WriteCSV(&text)); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(text.String(), "\n")
	for i, want := range [][2]string{
		{"run,params.time,error,seed,hash,frame,", ",timing.frame_ms.p99,histograms.h.mean,outcomes.word,params.other,plots.a,plots.b"},
		{"1,1,,,,,,,,,,1,-2,,", ",,,true,,0.1"}, {"2,-2,,", ",3,'=1+1,,2,"}, {"3,'@3,'+no,", ",,,,,"},
	} {
		if line := lines[i]; !strings.HasPrefix(line, want[0]) || !strings.HasSuffix(line, want[1]) || strings.Count(line, ",") != strings.Count(lines[0], ",") {
			t.Errorf("line %d is %s, want %s ... %s", i+1, line, want[0], want[1])
		}
	}
}
