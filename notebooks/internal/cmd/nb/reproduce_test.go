package main

import (
	"os"
	"testing"
	"testing/fstest"
)

func TestPublishLeavesLocksBehind(t *testing.T) {
	dir := t.TempDir()
	if err := publish(fstest.MapFS{".lock": {}, "simulated/.lock": {}, "simulated/a.csv": {Data: []byte("a")}}, dir); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadDir(dir); len(got) != 1 || got[0].Name() != "a.csv" {
		t.Errorf("got %v, want a.csv alone", got)
	}
}
