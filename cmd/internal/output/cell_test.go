package output

import "testing"

func TestNoTextBecomesAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+a": "'+a", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", " \t=1": "' \t'=1", "\r=1": "'\r'=1", "＝1": "'＝1",
		"a;=1;=2": "a;'=1;'=2", `a;"=1`: `a;'"=1`, "-inf": "'-inf", "-1.5e-3": "-1.5e-3", "a=b, c-d": "a=b, c-d", "": "",
	} {
		if got := Cell(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
