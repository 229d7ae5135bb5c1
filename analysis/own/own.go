// Package own gives the games of a corpus constraints of one's own, from a folder with a file for each game.
// Under the paper's settings they take the place of all that the game's events and chat would give.
//
// docs/own-constraints.md describes the files.
package own

import (
	"errors"
	"fmt"
	"slices"

	"csp4sdg/analysis"
	"csp4sdg/datasets"
	"csp4sdg/datasets/gamefile"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/internal/textfile"
	"csp4sdg/solver"
)

// ErrNotCovered is what [Folder.Apply] wraps if no game has a file.
var ErrNotCovered = errors.New("it has no file")

// maxFaults is how many faulty files one error names.
const maxFaults = 20

// A reading is what became of a game that was looked up in the folder.
type reading struct {
	game   *datasets.Game // with the file's constraints; nil if it has no file
	file   *file
	rounds int // in the file
}

// Apply returns copies of those games that have a file, with its constraints. They are chosen from a whole
// corpus. A game ends where its file does. Whatever that leaves out is told to the folder's omissions.
func (f *Folder) Apply(whole, games []*datasets.Game) ([]*datasets.Game, error) {
	if err := f.match(whole); err != nil {
		return nil, err
	}
	var covered []*datasets.Game
	var short, long misfits
	var faults []error
	found := 0
	for _, g := range games {
		r, err := f.read(g)
		if err != nil {
			faults = append(faults, err)
		}
		if r.game == nil {
			continue
		}
		found++
		switch {
		case r.rounds < len(g.Rounds):
			short.add(g, r)
		case r.rounds > len(g.Rounds):
			long.add(g, r)
		}
		if r.rounds > 0 {
			covered = append(covered, r.game)
		}
	}
	corpus := games[0].Corpus
	switch {
	case len(faults) > maxFaults:
		return nil, fmt.Errorf("%w\nand %d more files have faults", errors.Join(faults[:maxFaults]...), len(faults)-maxFaults)
	case faults != nil:
		return nil, errors.Join(faults...)
	case found == 0:
		return nil, fmt.Errorf("%s: %w for any of these %d games of %s, such as %s.json", f.dir, ErrNotCovered, len(games), corpus, games[0].ID)
	case len(covered) == 0:
		return nil, fmt.Errorf("%s: no file for a game of %s has a round", f.dir, corpus)
	}
	f.omissions.AddGames(len(games)-found, games, "no constraints were supplied for them")
	if short.files > 0 {
		f.omissions.Add(fmt.Sprintf("%s in %s of %s", narrate.Count(short.rounds, "round"), narrate.Count(short.files, "game"), corpus),
			"the file ends before the game does: "+short.example)
	}
	if long.files > 0 {
		f.omissions.Add(fmt.Sprintf("%s in %s for %s", narrate.Count(long.rounds, "round"), narrate.Count(long.files, "file"), corpus),
			"the game ends before the file does: "+long.example)
	}
	return covered, nil
}

// misfits counts the files that have another number of rounds than their games.
type misfits struct {
	files, rounds int
	example       string
}

func (m *misfits) add(g *datasets.Game, r reading) {
	if m.files == 0 {
		m.example = fmt.Sprintf("%s has %s, and its game %d", r.file.name, narrate.Count(r.rounds, "round"), len(g.Rounds))
	}
	m.files++
	m.rounds += max(r.rounds-len(g.Rounds), len(g.Rounds)-r.rounds)
}

// read reads a game's file once, so that its warnings are given once.
func (f *Folder) read(g *datasets.Game) (reading, error) {
	file := f.fileOf[g]
	if r, done := f.readings[g]; done || file == nil {
		return r, nil
	}
	data, err := textfile.ReadFile(file.path, gamefile.MaxBytes)
	if err != nil {
		return reading{}, err
	}
	told, err := gamefile.ParseFor(g, file.path, data)
	if err != nil {
		return reading{}, err
	}
	if told == nil {
		file.games--
		f.readings[g] = reading{}
		return reading{}, nil
	}
	for _, warning := range told.Warnings {
		fmt.Fprintf(f.log, "%s: %s\n", file.path, warning)
	}
	game := g.WithOwn(f.name, analysis.Constraints(&told.Record))
	game.Lines = told.Lines
	game.FiledUnder = file.split
	f.readings[g] = reading{game, file, len(told.Rounds)}
	return f.readings[g], nil
}

// Note says whose constraints some games of one corpus have, and how many of them are false.
func Note(games []*datasets.Game) string {
	note := fmt.Sprintf("On %s, the paper's settings use only the constraints that were supplied.", label.Corpus(games[0].Corpus))
	contradicted := 0
	for _, g := range games {
		if slices.ContainsFunc(slices.Concat(g.OwnConstraints()...), g.Contradicts) {
			contradicted++
		}
	}
	if contradicted > 0 {
		note += fmt.Sprintf(" In %d of the %d games that have any, whatever their split, a hard one rules out the true roles.", contradicted, len(games))
	}
	return note
}

// FixedWeights says how many of the games' own hypotheses have a weight, which no tier's weight moves. It is "" if none has.
func FixedWeights(games []*datasets.Game) string {
	fixed, all := 0, 0
	for _, g := range games {
		for _, c := range slices.Concat(g.OwnConstraints()...) {
			if c.Kind() == solver.Hypothesis {
				all++
			}
			if c.Weight != nil {
				fixed++
			}
		}
	}
	if fixed == 0 {
		return ""
	}
	return fmt.Sprintf("%d of the %d hypotheses for %s have a weight of their own, which the weights of the tiers do not move", fixed, all, games[0].Corpus)
}
