package corpus

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/llmafia"
	"csp4sdg/datasets/internal/mafia"
	"csp4sdg/internal/textfile"
)

// A folderFormat keeps a game in several files of one folder.
type folderFormat struct {
	files []string
	needs string // what to say if some are missing
	parse func(folder string, texts [][]byte) (*datasets.Game, error)
}

var folderFormats = []*folderFormat{
	{[]string{"node.csv", "info.csv"}, "a Mafia game needs both",
		func(folder string, t [][]byte) (*datasets.Game, error) {
			return mafia.Parse(folder[:min(8, len(folder))], t[0], t[1])
		}},
	{[]string{llmafia.ConfigFile, llmafia.ManagerFile, llmafia.DayFile}, "an LLMafia game needs",
		func(folder string, t [][]byte) (*datasets.Game, error) {
			return llmafia.Parse(folder, t[0], t[1], t[2])
		}},
}

// folderFormatOf returns the format that has a file of that name, or nil.
func folderFormatOf(name string) *folderFormat {
	for _, f := range folderFormats {
		if slices.Contains(f.files, path.Base(name)) {
			return f
		}
	}
	return nil
}

// A folder is a game whose files are being gathered.
type folder struct {
	name   string
	format *folderFormat
}

// gather keeps one file of a game, and returns all of them, in their format's order, once it has them.
func (r *reader) gather(f folder, file string, data []byte) [][]byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.folders[f] == nil {
		r.folders[f] = map[string][]byte{}
	}
	files := r.folders[f]
	files[file] = data
	if len(files) < len(f.format.files) {
		return nil
	}
	delete(r.folders, f)
	var all [][]byte
	for _, name := range f.format.files {
		all = append(all, files[name])
	}
	return all
}

func (f folder) parse(files [][]byte) (*datasets.Game, error) {
	var texts [][]byte
	for _, data := range files {
		texts = append(texts, textfile.Decode(data))
	}
	g, err := f.format.parse(path.Base(f.name), texts)
	if err == nil {
		g, err = withShippedLabels(g)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	return g, nil
}

// checkFolders fails for a game that lacks a file. A set-up alone is no game.
func (r *reader) checkFolders() error {
	for _, f := range slices.SortedFunc(maps.Keys(r.folders), func(a, b folder) int { return strings.Compare(a.name, b.name) }) {
		if files := r.folders[f]; len(files) > 1 || files[llmafia.ConfigFile] == nil {
			return fmt.Errorf("%s: %s %s", f.name, f.format.needs, strings.Join(f.format.files, " and "))
		}
		r.others = append(r.others, path.Join(f.name, llmafia.ConfigFile))
	}
	return nil
}
