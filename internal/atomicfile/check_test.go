package atomicfile

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(Write("data/in.csv", []byte("ours\n")), os.Link("data/in.csv", "hard.csv"), os.Mkdir("data/inner", 0o777),
		os.Symlink("data/inner", "folder"), os.Symlink("../in.csv", "folder/soft.csv"), os.Symlink("data/new.csv", "dangling.csv"))
	if err != nil {
		t.Skip("no links here:", err)
	}
	for _, path := range []string{"./data/in.csv", "hard.csv", "folder/soft.csv"} {
		if err := Check(path, Starting("ours"), "data/in.csv"); err == nil || !strings.Contains(err.Error(), "also uses") {
			t.Errorf("%s as an input: got %v", path, err)
		}
		if Check(path, Starting("ours")) != nil || Check(path, Starting("urs")) == nil {
			t.Errorf("%s is not known by its start", path)
		}
	}
	for link, target := range map[string]string{"folder/soft.csv": "data/in.csv", "dangling.csv": "data/new.csv"} {
		err := Write(link, []byte("new"))
		_, notLink := os.Readlink(link)
		if data, _ := os.ReadFile(target); err != nil || notLink != nil || string(data) != "new" {
			t.Errorf("%s: got %q, %v, %v", link, data, err, notLink)
		}
	}
	if Write("folder", nil) == nil {
		t.Error("wrote over a link to a folder")
	}
}
