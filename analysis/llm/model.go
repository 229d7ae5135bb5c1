package llm

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"csp4sdg/analysis/llm/internal/chat"
	"csp4sdg/internal/cachedir"
	"csp4sdg/internal/names"
)

//go:embed backbones.yaml
var shippedList []byte

// ErrInvalidReply means that a model's reply was still unusable after its retries.
var ErrInvalidReply = chat.ErrInvalid

// Options says where a model is listed and how it may be asked. The zero value is ready to use.
type Options struct {
	// List is a backbone list whose entries are added to the shipped ones, and win over them.
	List string
	// Cache is the folder under which replies are kept. If empty, it is CSP4SDG_CACHE, or else csp4sdg in
	// the user's cache folder.
	Cache string
	// Offline forbids calls to other machines, and takes a failure in the cache as final.
	Offline bool
	// DryRun makes no call, and counts those that are needed for [Model.Usage]. Results then mean nothing.
	DryRun bool
	// Log, if not nil, is told of progress and warnings.
	Log io.Writer
}

// A Model is a backbone that can be asked, or the record of one. It is safe for concurrent use.
type Model struct {
	name        string
	concurrency int
	dryRun      bool
	client      *chat.Client // nil for a recorded model
	recorded    map[key]answer

	mu    sync.Mutex
	given map[key]answer
}

// Open returns the backbone of the given name. It makes no call, and needs no key until one is made.
func Open(name string, o Options) (*Model, error) {
	list, err := readLists(o.List)
	if err != nil {
		return nil, err
	}
	var known []string
	for _, b := range list {
		known = append(known, b.Name)
	}
	i, err := names.Terms("backbone", known...).Find(name)
	if err != nil {
		return nil, err
	}
	cache, err := cachedir.Or(o.Cache)
	if err != nil {
		return nil, err
	}
	b := list[i]
	client := chat.New(b, chat.Options{Cache: filepath.Join(cache, "replies"), Offline: o.Offline, DryRun: o.DryRun, Log: o.Log})
	return &Model{name: b.Name, concurrency: b.Concurrency, dryRun: o.DryRun, client: client, given: map[key]answer{}}, nil
}

func readLists(file string) ([]chat.Backbone, error) {
	shipped, err := chat.ReadList(bytes.NewReader(shippedList))
	if err != nil {
		return nil, fmt.Errorf("the shipped backbones.yaml: %w", err)
	}
	if file == "" {
		return shipped, nil
	}
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	list, err := chat.ReadList(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for _, b := range shipped {
		// A shipped entry that stayed could be called in place of the user's, under a name in another case.
		if !slices.ContainsFunc(list, func(own chat.Backbone) bool { return names.Term(own.Name) == names.Term(b.Name) }) {
			list = append(list, b)
		}
	}
	return list, nil
}

// Name returns the backbone's name.
func (m *Model) Name() string { return m.name }

// Concurrency returns how many calls the backbone takes at once, which is the best number of workers.
func (m *Model) Concurrency() int { return m.concurrency }

// Usage says in a line how many calls and tokens were used or, in a dry run, would be.
func (m *Model) Usage() string {
	if m.client == nil {
		return m.name + ": recorded answers, no calls"
	}
	u := m.client.Usage()
	if m.dryRun {
		return fmt.Sprintf("%s: would make %d calls, of about %d prompt and at most %d reply tokens, before retries; %d answers are cached",
			m.name, u.Calls, u.PromptTokens, u.ReplyTokens, u.Cached)
	}
	return fmt.Sprintf("%s: %v", m.name, u)
}

// ask fills in a, whose key is set and into which q reads. A model's failure is an answer, not an error.
func (m *Model) ask(ctx context.Context, q chat.Question, a *answer) error {
	a.Model, a.Digest = m.name, digest(q)
	if m.client == nil {
		recorded, ok := m.recorded[a.key]
		if !ok {
			return fmt.Errorf("%s, round %d: %w", m.name, a.Round, ErrNotRecorded)
		}
		*a = recorded
		return nil
	}
	err := m.client.Ask(ctx, q)
	if errors.Is(err, chat.ErrInvalid) || errors.Is(err, chat.ErrDryRun) {
		*a, err = answer{key: a.key, Failed: true}, nil
	}
	return err
}

// keep notes an answer that was used.
func (m *Model) keep(a answer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.given[a.key] = a
}
