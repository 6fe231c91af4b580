package sweep

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// results are the single values of a run's JSON, in its order.
type results []result

type result struct {
	path string // such as "timing.step_ms.mean"
	text string // numbers as they were written, and nothing for null
}

func (r results) find(path string) string {
	for _, result := range r {
		if result.path == path {
			return result.text
		}
	}
	return ""
}

func flatten(object []byte) (results, error) {
	var r results
	if err := r.add("", object); err != nil {
		return nil, fmt.Errorf("the run's results cannot be read: %w", err)
	}
	return r, nil
}

func (r *results) add(path string, value json.RawMessage) (err error) {
	text := string(value)
	switch {
	case path == "" || text[0] == '{':
		return r.addMembers(path, value)
	case text[0] == '[':
		return r.addList(path, value)
	case text[0] == '"':
		err = json.Unmarshal(value, &text)
	case text == "null":
		text = ""
	}
	*r = append(*r, result{path, text})
	return err
}

func (r *results) addMembers(path string, object json.RawMessage) error {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for decoder.More() {
		var member json.RawMessage
		key, err := decoder.Token()
		if err == nil {
			err = decoder.Decode(&member)
		}
		if err == nil {
			err = r.add(strings.TrimPrefix(fmt.Sprint(path, ".", key), "."), member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addList takes the lists that have a place in a row. A histogram's bins and a worker's threads have none.
func (r *results) addList(path string, list json.RawMessage) (err error) {
	switch path {
	case "momentum", "center_of_mass":
		var vector [3]json.RawMessage
		err = json.Unmarshal(list, &vector)
		for i := 0; i < len(vector) && err == nil; i++ {
			err = r.add(path+"."+"xyz"[i:i+1], vector[i])
		}
	case "outcomes":
		var outcomes []struct {
			Label string
			Value json.RawMessage
		}
		err = json.Unmarshal(list, &outcomes)
		for i := 0; i < len(outcomes) && err == nil; i++ {
			err = r.add(path+"."+outcomes[i].Label, outcomes[i].Value)
		}
	case "caveats":
		var caveats []string
		err = json.Unmarshal(list, &caveats)
		*r = append(*r, result{path, strings.Join(caveats, " ")})
	}
	return err
}
