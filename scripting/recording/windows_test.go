package recording

import "testing"

func TestPathsFromWindowsGetSlashes(t *testing.T) {
	for platform, want := range map[string][4]string{
		"windows/amd64": {"/school/lab/main.lua", "lab/slow.params", "C:/plugins/wind.lua", "/school/lab/main.params"},
		"linux/arm64":   {`\\school\lab\main.lua`, `lab\slow.params`, `C:\plugins\wind.lua`, "//school/lab/main.params"},
	} {
		w := NewWriter(Header{Machine: Machine{Platform: platform}, Source: Source{Path: `\\school\lab\main.lua`}, Params: `lab\slow.params`})
		w.Add(Event{Answer: &Answer{Question: Question{Topic: FindPlugin}, Source: Source{Path: `C:\plugins\wind.lua`}}})
		w.Add(Event{Answer: &Answer{Question: Question{File, "//school/lab/main.params"}}})
		w.Add(Event{End: &End{}})
		file, err := w.Bytes()
		if err != nil {
			t.Fatal(err)
		}
		read, err := Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		events := read.Events()
		plugin, _ := events.Next()
		params, _ := events.Next()
		if got := [4]string{read.Header.Source.Path, read.Header.Params, plugin.Answer.Source.Path, params.Answer.Name}; got != want {
			t.Errorf("from %s the paths are %q, want %q", platform, got, want)
		}
	}
}
