package main

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestPublishLeavesLocksBehind(t *testing.T) {
	dir := t.TempDir()
	if err := publish(fstest.MapFS{".lock": {}, "simulated/.lock": {}, "simulated/a.csv": {Data: []byte("a")}}, dir); err != nil {
		t.Fatal(err)
	}
	top, _ := os.ReadDir(dir)
	inner, _ := os.ReadDir(filepath.Join(dir, "simulated"))
	if len(top) != 1 || len(inner) != 1 || inner[0].Name() != "a.csv" {
		t.Errorf("got %v, and %v in simulated", top, inner)
	}
}
