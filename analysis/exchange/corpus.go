package exchange

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/table"
	"csp4sdg/datasets"
	"csp4sdg/internal/atomicfile"
	"csp4sdg/internal/parallel"
	"csp4sdg/solver"
)

// A file is one table of a corpus. rows calls add with each of a game's rows, less the game's name.
type file struct {
	name, columns string
	rows          func(g *datasets.Game, add func(cells ...any))
}

func (f file) header() []string { return strings.Fields("game " + f.columns) }

// CheckCorpus says why [WriteCorpus] must not write to dir, if it must not.
func CheckCorpus(dir string) error {
	for _, f := range corpusFiles(nil) {
		if err := atomicfile.Check(filepath.Join(dir, f.name+".csv"), headed(strings.Join(f.header(), ","))); err != nil {
			return err
		}
	}
	return nil
}

// WriteCorpus writes games to dir as games.csv, seats.csv, events.csv, messages.csv, labels.csv and
// private.csv. parts is from [datasets.Parts], of the whole corpus.
func WriteCorpus(ctx context.Context, dir string, games []*datasets.Game, parts map[*datasets.Game]datasets.Part) error {
	files := corpusFiles(parts)
	return parallel.InOrder(ctx, len(files), 0, func(ctx context.Context, i int) (struct{}, error) {
		return struct{}{}, atomicfile.Stream(filepath.Join(dir, files[i].name+".csv"), func(w io.Writer) error { return files[i].write(ctx, w, games) })
	}, func(struct{}) error { return nil })
}

func corpusFiles(parts map[*datasets.Game]datasets.Part) []file {
	return []file{
		{"events", "round event type seat target role fails failed", eachRound(eventRows)},
		{"games", "corpus players part split rounds shot", func(g *datasets.Game, add func(...any)) {
			var shot any
			if g.Shot != nil {
				shot = g.Shot.Target
			}
			add(g.Corpus, len(g.Board.Players), string(cmp.Or(parts[g], datasets.Whole)), analysis.Split(g), len(g.Rounds), shot)
		}},
		{"seats", "seat player role evil shown", seatRows},
		{"messages", "round message seat text", eachRound(func(t int, r *datasets.Round, add func(...any)) {
			for _, m := range r.Chat {
				add(t, m.ID, m.Speaker, m.Text)
			}
		})},
		{"labels", "round label message type seat target role least tier weight", eachRound(labelRows)},
		{"private", "round seat target role", func(g *datasets.Game, add func(...any)) {
			for _, f := range g.Findings {
				add(max(1, min(f.Round, len(g.Rounds))), f.Player, f.Target, f.Words())
			}
		}},
	}
}

func (f file) write(ctx context.Context, w io.Writer, games []*datasets.Game) error {
	rows, err := table.NewStream(w, table.CSV, f.header()...)
	row := make([]any, 1)
	add := func(cells ...any) {
		row = append(row[:1], cells...)
		if err == nil {
			err = rows.Add(row...)
		}
	}
	for _, g := range games {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		row[0] = g.ID
		f.rows(g, add)
	}
	return cmp.Or(err, rows.Close())
}

func eachRound(rows func(round int, r *datasets.Round, add func(...any))) func(*datasets.Game, func(...any)) {
	return func(g *datasets.Game, add func(...any)) {
		for t := range g.Rounds {
			rows(t+1, &g.Rounds[t], add)
		}
	}
}

// seat returns the cell of a seat, which is empty for nobody.
func seat(s int) any {
	if s == solver.Nobody {
		return nil
	}
	return s
}

func seatRows(g *datasets.Game, add func(...any)) {
	evil := g.Evil()
	for s, role := range g.Truth {
		view, _ := g.View(s) // Where roles are missing, nobody is shown.
		add(s, g.Board.Players[s], role, evil.Has(s), strings.Trim(fmt.Sprint(slices.Collect(view.Shown.All())), "[]"))
	}
}

// eventRows gives a row for each player that an event is about. The rows of a proposal, its votes included, share a number.
func eventRows(round int, r *datasets.Round, add func(...any)) {
	number := 0
	for _, e := range r.Events() {
		kind, actor := string(e.Type), seat(e.Actor)
		var role, fails, failed any
		if e.Role != "" {
			role = e.Role
		}
		switch {
		case e.Type == datasets.Assassination:
			number++
			add(round, number, kind, nil, nil, nil, nil, nil)
		case e.Quest != nil:
			failed = e.Quest.Failed
			if !e.Quest.Uncounted {
				fails = e.Quest.Fails
			}
		}
		team := e.Proposal != nil || e.Quest != nil
		if team {
			number++
		}
		for target := range e.Seats.All() {
			if !team {
				number++
			}
			add(round, number, kind, actor, target, role, fails, failed)
		}
		if e.Proposal != nil {
			for voter := range e.Proposal.Approved.All() {
				add(round, number, "approve", voter, nil, nil, nil, nil)
			}
			for voter := range e.Proposal.Rejected.All() {
				add(round, number, "reject", voter, nil, nil, nil, nil)
			}
		}
	}
}

// labelRows gives a row for each player that a label, or a constraint stated outright, is about.
func labelRows(round int, r *datasets.Round, add func(...any)) {
	for i, c := range slices.Concat(r.Labels, r.Given) {
		var message, least, tier, weight any
		if i < len(r.Labels) && slices.ContainsFunc(r.Chat, func(m datasets.Message) bool { return m.ID == c.Ref }) {
			message = c.Ref
		}
		if c.Kind() == solver.Hypothesis {
			tier = c.Tier.String()
		}
		if c.Weight != nil {
			weight = *c.Weight
		}
		targets, role := c.Team, solver.Good
		switch {
		case c.Set != "":
			targets, role = solver.SeatsOf(c.Target), c.Set
		case c.Type == solver.TypeEvilAtLeast:
			role, least = solver.Evil, c.Min
		}
		for target := range targets.All() {
			add(round, i+1, message, c.Type.String(), seat(c.Speaker), target, role, least, tier, weight)
		}
	}
}
