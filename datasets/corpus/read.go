package corpus

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/aiwolf"
	"csp4sdg/datasets/internal/llmafia"
	"csp4sdg/datasets/internal/walk"
	"csp4sdg/internal/textfile"
)

// A reader gathers the games of one source, parsing them on all cores while the walk goes on.
type reader struct {
	mu      sync.Mutex
	entries []entry
	others  []string                     // files that are no games
	folders map[folder]map[string][]byte // the files so far, by name
}

// An entry is what one file, or one game's folder, gave.
type entry struct {
	name string
	sum  [sha256.Size]byte
	game *datasets.Game
	err  error
}

var errNoGames = errors.New("it holds no games")

// read returns the games that start, given a walker, leads it to: all, or those in the named folder.
func read(ctx context.Context, within string, start func(*walk.Walker) error) (*Corpus, error) {
	r := &reader{folders: map[folder]map[string][]byte{}}
	type file struct {
		name string
		data []byte
	}
	files := make(chan file, 8)
	var parsers errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		parsers.Go(func() error {
			for f := range files {
				r.parse(f.name, f.data)
			}
			return nil
		})
	}
	err := start(&walk.Walker{Within: within, Want: mayBeGame, Pass: r.pass, Visit: func(name string, data []byte) error {
		files <- file{name, data}
		return ctx.Err()
	}})
	close(files)
	if err := errors.Join(err, parsers.Wait()); err != nil {
		return nil, err
	}
	return r.corpus()
}

// mayBeGame takes the files with a game's extension, those of the corpora's own formats, and
// AvalonLogs', which are JSON with none.
func mayBeGame(name string, head []byte) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".yaml", ".yml":
		return true
	case ".jsonl", ".ipynb":
		return false
	}
	return folderFormatOf(name) != nil || aiwolf.IsLog(textfile.Decode(head)) || bytes.HasPrefix(bytes.TrimSpace(textfile.Decode(head)), []byte("{"))
}

func (r *reader) pass(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.others = append(r.others, name)
}

func (r *reader) parse(name string, data []byte) {
	e := entry{name: name}
	if format := folderFormatOf(name); format != nil && (path.Base(name) != llmafia.ConfigFile || llmafia.IsConfig(textfile.Decode(data))) {
		f := folder{path.Dir(name), format}
		files := r.gather(f, path.Base(name), data)
		if files == nil {
			return
		}
		e.name = f.name
		data = slices.Concat(files...)
		e.game, e.err = f.parse(files)
	} else {
		e.game, e.err = parseGame(name, data)
		if e.err != nil && !meantAsGame(name, textfile.Decode(data)) {
			r.pass(name)
			return
		}
	}
	sum := sha256.New()
	sum.Write([]byte(path.Base(e.name) + "\x00"))
	sum.Write(data)
	sum.Sum(e.sum[:0])
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries = append(r.entries, e)
}

// meantAsGame tells a broken game, which is an error, from some other file, which is passed over.
func meantAsGame(name string, data []byte) bool {
	if log := aiwolf.IsLog(data); log || llmafia.IsConfig(data) {
		return log
	}
	lower := bytes.ToLower(data)
	for _, key := range []string{`"players": [`, `"players":[`, "players:", `"missions"`, `"messages"`, `"role_counts"`} {
		if bytes.Contains(lower, []byte(key)) {
			return true
		}
	}
	return strings.EqualFold(path.Ext(name), ".json") && !json.Valid(data)
}

// twins returns the logs that only translate another. Of those with the same events, the first in English
// is kept, or else the first. Only the public corpus has any: it is known by its digest, or by its folder in a clone.
func twins(entries []entry, digest string) map[*datasets.Game]bool {
	public := pins[datasets.AIWolf]
	twin := map[*datasets.Game]bool{}
	kept := map[string]*datasets.Game{}
	for _, e := range entries {
		g := e.game
		if g.Corpus != datasets.AIWolf || g.Listed == nil || digest != public.digest && !strings.Contains(e.name, public.folder+"/") {
			continue
		}
		events := aiwolf.Events(g)
		if other := kept[events]; other == nil || !other.InEnglish() && g.InEnglish() {
			twin[other] = true
			kept[events] = g
		} else {
			twin[g] = true
		}
	}
	return twin
}

// corpus puts the entries in an order that depends on neither the archive nor the number of cores.
func (r *reader) corpus() (*Corpus, error) {
	if err := r.checkFolders(); err != nil {
		return nil, err
	}
	slices.SortFunc(r.entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(path.Base(a.name), path.Base(b.name)), cmp.Compare(a.name, b.name))
	})
	c := &Corpus{}
	digest := sha256.New()
	var distinct []entry
	counted := map[[sha256.Size]byte]bool{}
	for _, e := range r.entries {
		if e.err != nil {
			return nil, e.err
		}
		if counted[e.sum] { // as in a clone whose zip has been unpacked beside it
			c.Skipped = append(c.Skipped, Skip{e.name, "a copy of another"})
			continue
		}
		counted[e.sum] = true
		digest.Write(e.sum[:])
		distinct = append(distinct, e)
	}
	c.Digest = hex.EncodeToString(digest.Sum(nil))
	twin := twins(distinct, c.Digest)
	taken := map[string]bool{}
	for _, e := range distinct {
		g := e.game
		if taken[g.ID] {
			g.ID = e.name
		}
		taken[g.ID] = true
		g.Corpus = cmp.Or(g.Corpus, ownGames)
		switch {
		case len(g.Rounds) == 0:
			c.Skipped = append(c.Skipped, Skip{g.ID, "no finished round"})
		case twin[g]:
			c.Skipped = append(c.Skipped, Skip{g.ID, "the same roles, votes and deaths as another"})
		case !g.HasTruth():
			c.Skipped = append(c.Skipped, Skip{g.ID, "not every player's role is recorded"})
		default:
			c.Games = append(c.Games, g)
		}
	}
	if len(c.Games) == 0 && len(c.Skipped) > 0 {
		return nil, fmt.Errorf("none of its games can be scored; %s: %s", c.Skipped[0].Game, c.Skipped[0].Reason)
	}
	if len(c.Games) == 0 {
		return nil, fmt.Errorf("%w, and %d other files", errNoGames, len(r.others))
	}
	slices.Sort(r.others)
	c.others = r.others
	return c, nil
}
