package llm

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm/internal/chat"
	"csp4sdg/internal/cachedir"
	"csp4sdg/internal/names"
	"csp4sdg/internal/textfile"
)

//go:embed backbones.yaml
var shippedList []byte

// ErrInvalidReply means that a model's reply was still unusable after its retries.
var ErrInvalidReply = chat.ErrInvalid

// Options says where a model is listed and how it may be asked. The zero value is ready to use.
type Options struct {
	// List is a backbone list whose entries are added to the shipped ones, and win over them.
	List string
	// Answers is a file from [Model.WriteAnswers]. Its models are replayed, and win over all others.
	Answers string
	// Cache is the folder under which replies are kept. If empty, it is CSP4SDG_CACHE, or else csp4sdg in
	// the user's cache folder.
	Cache string
	// Offline forbids calls to other machines. A failure in the cache then stands, unless a server on this one answers.
	Offline bool
	// DryRun makes no call, and counts those that are needed for [Model.Usage]. Results then mean nothing.
	DryRun bool
	// Batch is a dry run that also keeps its questions, for [Model.WriteBatch].
	Batch bool
	// Log, if not nil, is told of progress and warnings.
	Log io.Writer
}

// A Model is a language model that can be asked, or the record of one. It is safe for concurrent use.
type Model struct {
	name        string
	concurrency int
	dryRun      bool
	batch       bool
	client      *chat.Client // nil for a recorded model
	recorded    map[key]answer

	mu         sync.Mutex
	given      map[key]answer
	unreadChat atomic.Bool // a dry run has put off the reading of some chat
}

// Open returns the backbone of the given name. It makes no call, and needs no key until one is made.
// The name may also be that of a recorded model, such as [LargeModel]. A question that it was never asked
// is then left out of a run.
func Open(name string, o Options) (*Model, error) {
	own := recording{}
	if o.Answers != "" {
		data, err := textfile.ReadFile(o.Answers, maxAnswersBytes)
		if err := cmp.Or(err, own.read(o.Answers, data)); err != nil {
			return nil, err
		}
	}
	if m := own.open(name); m != nil {
		return m, nil
	}
	list, err := readLists(o.List)
	if err != nil {
		return nil, err
	}
	known := slices.Sorted(maps.Keys(own))
	for _, b := range list {
		known = append(known, b.Name)
		if names.Term(b.Name) == names.Term(name) {
			return openBackbone(b, o)
		}
	}
	r, err := shipped()
	if m := r.open(name); m != nil || err != nil {
		return m, err
	}
	_, err = names.Terms("backbone", append(known, LargeModel)...).Find(name)
	return nil, cmp.Or(err, fmt.Errorf("unknown backbone %q", name))
}

const maxAnswersBytes = 1 << 30

// open returns the model of that name, or nil.
func (r recording) open(name string) *Model {
	for _, m := range r.backbones() {
		if names.Term(m.name) == names.Term(name) {
			return m
		}
	}
	return nil
}

func openBackbone(b chat.Backbone, o Options) (*Model, error) {
	cache, err := cachedir.Or(o.Cache)
	if err != nil {
		return nil, err
	}
	dryRun := o.DryRun || o.Batch
	client := chat.New(b, chat.Options{Cache: filepath.Join(cache, "replies"), Offline: o.Offline, DryRun: dryRun, Batch: o.Batch, Log: o.Log})
	return &Model{name: b.Name, concurrency: b.Concurrency, dryRun: dryRun, batch: o.Batch, client: client, given: map[key]answer{}}, nil
}

func readLists(file string) ([]chat.Backbone, error) {
	builtIn, err := chat.ReadList(bytes.NewReader(shippedList))
	if err != nil {
		return nil, fmt.Errorf("the shipped backbones.yaml: %w", err)
	}
	if file == "" {
		return builtIn, nil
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
	for _, b := range builtIn {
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
	line := fmt.Sprintf("%s: %v", m.name, u)
	if m.dryRun {
		line = fmt.Sprintf("%s: would make %d calls, of about %d prompt and at most %d reply tokens, before retries; %d answers are cached",
			m.name, u.Calls, u.PromptTokens, u.ReplyTokens, u.Cached)
	}
	if n := m.client.Unasked(); n > 0 {
		line += fmt.Sprintf("; %d of the batch's results are unused: read them with the games, flags and backbone that wrote it", n)
	}
	if m.batch && m.unreadChat.Load() {
		line += "; the batch only reads the chat, so any guesses need another once that is back"
	}
	return line
}

// BatchFile is the kind of file that [Model.WriteBatch] writes.
var BatchFile = chat.BatchFile

// WriteBatch writes the questions that a run with [Options.Batch] could not answer from the cache, as an input
// file of OpenAI's Batch API. It returns the paths of the files: path, and more if that would not fit a new account's queue.
func (m *Model) WriteBatch(path string) ([]string, error) {
	if m.client == nil || !m.batch {
		return nil, fmt.Errorf("%s has no batch to write: it must be in the backbone list, and opened with Options.Batch", m.name)
	}
	return m.client.WriteBatch(path)
}

// ReadBatch takes in an output file or error file of a batch, and must come before any question.
// The model then makes no call. Its replies go into the cache as the run asks for them, and a question that
// has none is left out.
func (m *Model) ReadBatch(path string) error {
	if m.client == nil {
		return fmt.Errorf("%s is recorded, and takes no batch", m.name)
	}
	return m.client.ReadBatch(path)
}

// ask fills in a, whose key is set and into which q reads. A model's failure is an answer, not an error.
// Where there is no reply to judge, the error is an [analysis.NoAnswer].
func (m *Model) ask(ctx context.Context, q chat.Question, a *answer) error {
	a.Model = m.name
	a.Digest = digest(q)
	if m.client == nil {
		recorded, ok := m.recorded[a.key]
		if !ok {
			return analysis.NoAnswer(m.name + " has no recorded answer to the prompts of this run")
		}
		*a = recorded
		return nil
	}
	err := m.call(ctx, q, a.Segment > 0)
	switch {
	case errors.Is(err, chat.ErrUnanswered):
		return analysis.NoAnswer(m.name + " gave no reply there")
	case errors.Is(err, chat.ErrInvalid), errors.Is(err, chat.ErrDryRun):
		*a = answer{key: a.key, Failed: true}
		return nil
	}
	return err
}

func (m *Model) call(ctx context.Context, q chat.Question, extracting bool) error {
	if m.batch && !extracting && m.unreadChat.Load() {
		return chat.ErrDryRun // The advice in this prompt lacks the chat's labels, so its reply would be paid for in vain.
	}
	err := m.client.Ask(ctx, q)
	if extracting && errors.Is(err, chat.ErrDryRun) {
		m.unreadChat.Store(true)
	}
	return err
}

// keep notes an answer that was used.
func (m *Model) keep(a answer) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.given[a.key] = a
}
