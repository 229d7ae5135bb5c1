// Package layers checks how the project's packages depend on each other.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// rank orders the top folders. A package may import only its own folder and those of lower rank.
var rank = map[string]int{"solver": 1, "datasets": 2, "analysis": 3, "figures": 4, "ablations": 5, "notebooks": 6, "cmd": 6}

const module = "csp4sdg/"

// imports returns what each package imports, by its folder, for any system and with tests left out.
func imports(t *testing.T) map[string][]string {
	t.Helper()
	root, all := os.DirFS("../.."), map[string][]string{}
	for _, folder := range append(slices.Sorted(maps.Keys(rank)), "internal") {
		err := fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, i := range file.Imports {
				all[path.Dir(name)] = append(all[path.Dir(name)], strings.Trim(i.Path.Value, `"`))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func top(pkg string) string {
	folder, _, _ := strings.Cut(pkg, "/")
	return folder
}

func TestImportsRunOneWay(t *testing.T) {
	all := imports(t)
	// The helpers in internal/ have no rank, so what they import is held against their users.
	var check func(user, pkg string)
	check = func(user, pkg string) {
		for _, imported := range all[pkg] {
			switch used, ours := strings.CutPrefix(imported, module); {
			case !ours || top(used) == top(user):
			case top(used) == "internal":
				check(user, used)
			case rank[top(used)] == 0 || rank[top(used)] >= rank[top(user)]:
				t.Errorf("%s depends on %s, by an import in %s", user, used, pkg)
			}
		}
	}
	for pkg := range all {
		if top(pkg) != "internal" {
			check(pkg, pkg)
		}
	}
}

func TestOnlyTheNotebooksSpeakToJupyter(t *testing.T) {
	var users []string
	for pkg, imported := range imports(t) {
		if slices.ContainsFunc(imported, func(name string) bool { return strings.Contains(name, "/gonbui") }) {
			users = append(users, pkg)
		}
	}
	if slices.Sort(users); !slices.Equal(users, []string{"notebooks", "notebooks/internal/batch"}) {
		t.Errorf("gonbui is imported by %v", users)
	}
}
