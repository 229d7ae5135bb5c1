package own

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
)

// A Folder is the files of constraints of one run. It is for one goroutine.
type Folder struct {
	dir string
	// name is the last part of dir, for notes, which end up in papers.
	name      string
	files     []*file
	omissions *analysis.Omissions
	log       io.Writer

	matched  map[*datasets.Game]bool // the first game of each corpus that was matched
	fileOf   map[*datasets.Game]*file
	readings map[*datasets.Game]reading
}

type file struct {
	path  string
	name  string // within the folder
	game  string // what its name calls its game, or "" if it is no JSON file
	split string // that of the folder it is in, or ""
	games int    // how many it serves
}

// Open lists the files in dir, and in its folders Truth and Lie, as the paper's authors keep theirs.
// What is left out is told to omissions, whose log gets the warnings about single files too.
func Open(dir string, omissions *analysis.Omissions) (*Folder, error) {
	whole, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, name: filepath.Base(whole), omissions: omissions, log: io.Discard,
		matched: map[*datasets.Game]bool{}, fileOf: map[*datasets.Game]*file{}, readings: map[*datasets.Game]reading{}}
	if omissions != nil {
		f.log = cmp.Or(omissions.Log, f.log)
	}
	if err := f.list(""); err != nil {
		return nil, fmt.Errorf("constraints are read from a folder that has GAME.json for each game: %w", err)
	}
	return f, nil
}

func (f *Folder) list(sub string) error {
	entries, err := os.ReadDir(filepath.Join(f.dir, sub))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasPrefix(name, "."):
		case sub == "" && splitOf(name) != "":
			if err := f.list(name); err != nil {
				return err
			}
		default:
			f.files = append(f.files, &file{path: filepath.Join(f.dir, sub, name), name: filepath.ToSlash(filepath.Join(sub, name)),
				game: gameOf(name), split: splitOf(cmp.Or(sub, f.name))})
		}
	}
	return nil
}

// splitOf returns the split that a folder is named after, or "".
func splitOf(folder string) string {
	if word := strings.ToLower(folder); word == analysis.Truth || word == analysis.Lie {
		return word
	}
	return ""
}

// gameOf returns GAME for "GAME.json", and for the authors' "GAME_constraints.json".
func gameOf(file string) string {
	extension := filepath.Ext(file)
	if !strings.EqualFold(extension, ".json") {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(file, extension), "_constraints")
}

// match finds the file of each game of a whole corpus. It is an error if a game has two.
func (f *Folder) match(corpus []*datasets.Game) error {
	if f.matched[corpus[0]] {
		return nil
	}
	f.matched[corpus[0]] = true
	_, byID := analysis.GroupBy(corpus, func(g *datasets.Game) string { return g.ID })
	_, bySecond := analysis.GroupBy(corpus, func(g *datasets.Game) string { return strings.TrimSuffix(g.ID, filepath.Ext(g.ID)) })
	for _, file := range f.files {
		games := byID[file.game]
		switch {
		case games != nil:
		case corpus[0].Corpus == datasets.Mafia: // The authors call a game by its whole folder.
			start, _, _ := strings.Cut(file.game, "-")
			games = byID[start]
		case corpus[0].Corpus == datasets.AvalonLogs: // They call it by its time, to the second.
			games = bySecond[file.game]
		}
		if file.game == "" || len(games) != 1 {
			continue
		}
		g := games[0]
		if other := f.fileOf[g]; other != nil {
			return fmt.Errorf("%s and %s are both for the game %s: keep one of them", other.path, file.path, g.ID)
		}
		f.fileOf[g] = file
		file.games++
	}
	return nil
}

// ReportUnused tells the omissions of the files that are for no game of any corpus so far.
func (f *Folder) ReportUnused() {
	var unused []string
	for _, file := range f.files {
		if file.games == 0 {
			unused = append(unused, file.name)
		}
	}
	if len(unused) > 0 {
		f.omissions.Add(fmt.Sprintf("%d of the %d files and folders in %s, such as %s", len(unused), len(f.files), f.name, unused[0]),
			"a file counts only as GAME.json for a game of this run's corpora")
	}
}
