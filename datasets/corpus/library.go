package corpus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"csp4sdg/datasets"
	"csp4sdg/datasets/internal/walk"
	"csp4sdg/datasets/simulate"
	"csp4sdg/internal/label"
	"csp4sdg/internal/progress"
)

// A Library finds corpora, and reads each only once. It is safe for concurrent use.
type Library struct {
	// Dir, if set, is a folder that holds the corpora: NAME.tar.gz, or unpacked clones.
	// Nothing is downloaded then.
	Dir string
	// Cache is the folder of downloads. If empty, it is CSP4SDG_CACHE, or else csp4sdg in the user's cache folder.
	Cache string
	// Mirror, if set, is the URL of a folder that serves NAME.tar.gz in place of the corpora's homes.
	Mirror string
	// Offline forbids downloads.
	Offline bool
	// Log, if not nil, is told of warnings and of a download's progress.
	Log io.Writer

	quiet  bool // about what is left out of a public corpus, which is the same every time
	mu     sync.Mutex
	loaded map[string]*Corpus
}

// FromEnv returns the library that CSP4SDG_DATA, CSP4SDG_MIRROR, CSP4SDG_OFFLINE and
// CSP4SDG_QUIET describe. It logs to standard error.
func FromEnv() *Library {
	on := func(variable string) bool {
		return !slices.Contains([]string{"", "0", "false", "no"}, strings.ToLower(strings.TrimSpace(os.Getenv(variable))))
	}
	return &Library{Dir: os.Getenv("CSP4SDG_DATA"), Mirror: os.Getenv("CSP4SDG_MIRROR"),
		Offline: on("CSP4SDG_OFFLINE"), quiet: on("CSP4SDG_QUIET"), Log: os.Stderr}
}

// Load returns the games of source: a public corpus, "simulated-" and one of the paper's, or else the
// path of a folder, an archive (.tar.gz, .tar, .zip) or a game.
func (l *Library) Load(ctx context.Context, source string) (*Corpus, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.loaded[source]; c != nil {
		return c, nil
	}
	defer progress.Stage("reading " + source).Close()
	c, err := l.find(ctx, source)
	if err != nil {
		return nil, err
	}
	c.name()
	if !l.quiet || c.Digest != pins[c.Name].digest {
		c.report(l.log(), source)
	}
	if l.loaded == nil {
		l.loaded = map[string]*Corpus{}
	}
	l.loaded[source] = c
	return c, nil
}

// Typed returns the name of the corpus that the paper calls source, such as mafia for Mafia-UCB. A path stays as it is.
func Typed(source string) string {
	name := label.TypedCorpus(source)
	if _, err := os.Stat(source); err == nil && !slices.Contains(Names(), strings.ToLower(source)) {
		return source
	}
	return name
}

func (l *Library) log() io.Writer { return cmp.Or(l.Log, io.Discard) }

// ErrUnavailable is in the error for a public corpus that cannot be had, and that no simulated games
// stand in for.
var ErrUnavailable = errors.New("the corpus cannot be had")

// unavailable is the reason why a public corpus cannot be had, as opposed to a fault in it.
type unavailable struct{ error }

func (unavailable) Is(target error) bool { return target == ErrUnavailable }

func (l *Library) find(ctx context.Context, source string) (*Corpus, error) {
	_, missing := os.Stat(source)
	name, asked := strings.CutPrefix(strings.ToLower(Typed(source)), datasets.SimulatedPrefix)
	p, public := pins[name]
	papers := slices.Contains(Names(), name)
	switch {
	case papers && asked:
		return simulated(name)
	case !papers && missing == nil:
		if public && !asked {
			fmt.Fprintf(l.log(), "%s: reading ./%[1]s in place of the public corpus\n", source)
		}
		return pinOf(source).read(ctx, source)
	case public && !asked:
	case errors.Is(missing, fs.ErrNotExist):
		return nil, fmt.Errorf("%s is no file or folder, and none of the corpora %s", source, strings.Join(AllNames(), ", "))
	default:
		return nil, missing
	}
	c, err := l.public(ctx, p)
	switch {
	case err == nil:
		c.others = nil // licences and the like
	case !errors.Is(err, ErrUnavailable) || ctx.Err() != nil:
	case papers:
		fmt.Fprintf(l.log(), "%s: %v, so SIMULATED games stand in for it\n", name, err)
		return simulated(name)
	default:
		err = fmt.Errorf("%s: %w", name, err)
	}
	return c, err
}

func (l *Library) public(ctx context.Context, p pin) (*Corpus, error) {
	if l.Dir == "" {
		return l.cached(ctx, p, !l.Offline)
	}
	source, err := p.findIn(l.Dir)
	if err != nil {
		return nil, fmt.Errorf("the data folder: %w", err)
	}
	if source == "" {
		c, err := l.cached(ctx, p, false)
		if !errors.Is(err, ErrUnavailable) {
			return c, err
		}
		err = fmt.Errorf("%s holds neither %s nor a clone of %s", l.Dir, p.archive(), p.repository)
		if l.Offline {
			return nil, unavailable{err}
		}
		err = fmt.Errorf("%w: put it there, or unset the data folder to download it", err)
		if !slices.Contains(Names(), p.name) { // a folder that was set up for the paper need not hold it
			err = unavailable{err}
		}
		return nil, err
	}
	c, err := p.read(ctx, source)
	if err != nil {
		return nil, err
	}
	c.name()
	if c.Name != p.name {
		return nil, fmt.Errorf("%s holds %s, not %s", source, c.Name, p.name)
	}
	if c.Digest != p.digest {
		fmt.Fprintf(l.log(), "%s: %s differs from commit %.7s, so numbers may differ from the documented ones\n", p.name, source, p.commit)
	}
	return c, nil
}

func readPath(ctx context.Context, source, folder string) (*Corpus, error) {
	c, err := read(ctx, folder, func(w *walk.Walker) error { return w.Path(source) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	if g := c.Games[0]; g.ID == "." { // the source is the game's own folder
		g.ID = filepath.Base(source)
	}
	return c, nil
}

func simulated(name string) (*Corpus, error) {
	games, err := simulate.Games(simulate.Options{Like: name})
	return &Corpus{Games: games, Digest: "simulated"}, err
}
