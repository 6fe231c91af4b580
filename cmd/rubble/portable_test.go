package main

import (
	"encoding/json"
	"strings"
	"testing"

	"rubble/cmd/internal/command"
)

// The files in testdata/portable were made on one platform, and bin/test --platforms runs this test on the others.
// After a change to the physics, renew them with: go test ./cmd/rubble -run OneHash -renew
func TestOneHashOnEveryPlatform(t *testing.T) {
	const folder = "testdata/portable/"
	const grains, recording, checkpoint = folder + "grains.lua", folder + "grains.rubble", folder + "grains.checkpoint"
	if *renew {
		hashOf(t, grains, "--frames=55", "--record", recording, "--save", checkpoint)
	}
	hashes := ""
	for _, scene := range [][2]string{{"arithmetic", "30"}, {"fluid", "60"}, {"grains", "70"}, {"stars", "5"}} {
		hashes += scene[0] + " " + hashOf(t, folder+scene[0]+".lua", "--frames", scene[1]) + "\n"
	}
	if *renew {
		writeFile(t, folder+"hashes.txt", hashes)
	}
	if pinned := readFile(t, folder+"hashes.txt"); hashes != pinned {
		t.Fatalf("the hashes are\n%snot\n%sIf the physics was meant to change, run: go test ./cmd/rubble -run OneHash -renew", hashes, pinned)
	}
	hashOf(t, "replay", recording) // it fails if it ends with another hash
	if resumed := hashOf(t, grains, "--resume", checkpoint, "--frames=15"); !strings.Contains(hashes, "grains "+resumed) {
		t.Errorf("the checkpoint went on to the hash %s, which is not that of the whole run", resumed)
	}
}

// hashOf runs a command within this process, as an emulated one may be unable to start another.
func hashOf(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	var results struct{ Hash string }
	err := execute(t.Context(), append(args, "--headless", "--json"), command.Terminal{Out: &out, Err: t.Output()})
	if err == nil {
		err = json.Unmarshal([]byte(out.String()), &results)
	}
	if err != nil || results.Hash == "" {
		t.Fatalf("rubble %s gave no hash: %v", strings.Join(args, " "), err)
	}
	return results.Hash
}
