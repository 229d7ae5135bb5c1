// Package chat gets checked JSON answers from any OpenAI-compatible server, and pays for each only once.
// It knows nothing of games.
package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

var (
	// ErrInvalid means that the model answered, but never usably. It is the model's failure, and can be scored.
	// No other error from [Client.Ask] says anything about the model.
	ErrInvalid = errors.New("the reply stayed invalid")

	// ErrUnanswered means that the server, or a batch, gave no reply to this question. A run may go on without it.
	ErrUnanswered = errors.New("the question went unanswered")

	// ErrDryRun means that the question was counted and not asked.
	ErrDryRun = errors.New("not asked in a dry run")
)

// Options are a client's choices for one run.
type Options struct {
	Cache   string    // folder of replies
	Offline bool      // call no other machine
	DryRun  bool      // call nothing
	Batch   bool      // in a dry run, keep the requests for [Client.WriteBatch]
	Log     io.Writer // progress and warnings
}

// A Client asks one backbone. It is safe for concurrent use.
type Client struct {
	meter
	backbone Backbone
	options  Options
	inFlight *semaphore.Weighted
	noSchema atomic.Bool        // the server refused json_schema, and took json_object
	pending  sync.Map           // the slots of a dry run, each with its request if that is kept
	results  map[string]*result // of a batch, by custom_id; if not nil, nothing is called
	faults   atomic.Int32       // the questions that the server has newly failed on since its last reply
	valid    atomic.Bool        // some reply of this run, or in the cache, was valid
	invalid  atomic.Int32       // the questions whose replies have newly stayed invalid
	down     atomic.Bool        // an offline run found no server to ask again

	answered atomic.Int64  // how many replies the server has given
	second   time.Duration // the unit of every wait, which tests shorten
}

// New returns a client for an entry from [ReadList]. It needs the key only once it makes a call.
func New(b Backbone, o Options) *Client {
	if o.Log == nil {
		o.Log = io.Discard
	}
	c := &Client{
		meter:    meter{name: b.Name, log: o.Log, reported: time.Now(), warned: map[string]bool{}},
		backbone: b,
		options:  o,
		inFlight: semaphore.NewWeighted(int64(b.Concurrency)),
		second:   time.Second,
	}
	if notice := retired[[2]string{b.host(), b.Model}]; notice != "" {
		c.warn("%s. Cached replies still serve; to ask another model, add it to a backbone list", notice)
	}
	return c
}

// Ask hands q.Read an answer from the cache, a batch's results or the server. With a nil error, its last call succeeded.
func (c *Client) Ask(ctx context.Context, q Question) error {
	body, err := c.backbone.body(q, c.backbone.Format)
	if err != nil {
		return err
	}
	slot := slotOf(c.options.Cache, c.backbone.BaseURL, body)
	batched := c.results[slot.id()].take()
	last, found := c.recall(slot, q)
	failedBefore := last.Failed && c.options.Offline
	switch {
	case found:
		return nil
	case batched != nil:
		return c.fromBatch(slot, q, batched)
	case failedBefore && !c.backbone.local():
		return c.failAgain("offline only a server on this machine is called")
	case c.options.DryRun:
		return c.postpone(slot, q)
	case c.results != nil && last.Failed:
		return c.failAgain("a run that reads a batch makes no call")
	case c.results != nil:
		return c.leaveOut("the batch's results lack a question, which is left out; a new batch would hold just those that are missing")
	case failedBefore && c.down.Load():
		return c.failAgain("its server is down")
	case c.options.Offline && !c.backbone.local():
		return fmt.Errorf("%s: an answer is not in the cache, and offline only a server on this machine is called", c.name)
	}
	return c.fromServer(ctx, slot, q)
}

// recall returns the cache's entry, and whether q.Read took its answer.
func (c *Client) recall(s slot, q Question) (e entry, found bool) {
	e, _ = s.load()
	if e.Object == "" || q.Read([]byte(e.Object)) != nil {
		return e, false
	}
	c.add(Usage{Cached: 1})
	c.valid.Store(true)
	c.warnIfCut(e.Cut)
	return e, true
}

// maxFaults is how many questions in a row the server may newly fail on before it is taken to be down.
const maxFaults = 3

// maxInvalid is how many questions may newly stay invalid, before any valid reply, until the model is taken to have none.
const maxInvalid = 20

func (c *Client) fromServer(ctx context.Context, s slot, q Question) error {
	if err := c.inFlight.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.inFlight.Release(1)
	unlock, err := s.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	last, found := c.recall(s, q)
	if found { // whoever held the lock has asked
		return nil
	}

	e, text, err := c.converse(ctx, q)
	switch {
	case errors.Is(err, ErrInvalid) && !tooLong(err) && !last.Failed && !c.valid.Load() && c.invalid.Add(1) >= maxInvalid:
		return fmt.Errorf("%s: the run stops, since %d questions have had no valid reply (%s)\nIt replied: %.400q\nA valid reply is like: %s",
			c.name, maxInvalid, err.Error(), text, q.Shape)
	case err == nil || errors.Is(err, ErrInvalid):
		c.faults.Store(0)
		return c.remember(s, e, err)
	case last.Failed && c.options.Offline && ctx.Err() == nil:
		c.down.Store(true)
		return c.failAgain(err.Error())
	case statusOf(err) >= http.StatusInternalServerError:
		// A question that the server failed on in an earlier run says nothing new about the server.
		known := last.Fault
		last.Fault = true
		if err := s.store(last); err != nil {
			return err
		}
		if known || c.faults.Add(1) <= maxFaults {
			return c.leaveOut("a question is left out of this run, and will be asked again in the next: %v", err)
		}
	}
	return fmt.Errorf("%s: %w", c.name, err)
}

// converse asks until the reply is valid, or the retries are used up. It returns the last reply's text too.
func (c *Client) converse(ctx context.Context, q Question) (entry, string, error) {
	for retries := *c.backbone.Retries; ; retries-- {
		r, err := c.call(ctx, q)
		if err != nil {
			return entry{}, "", c.ifTooLong(err)
		}
		c.add(Usage{Calls: 1})
		e, err := c.read(q, r)
		if err == nil {
			c.valid.Store(true)
			return e, r.text, nil
		}
		if retries == 0 {
			return entry{}, r.text, fmt.Errorf("%w: %w", ErrInvalid, err)
		}
		q = q.again(err)
	}
}

// read hands a reply to q.Read. Its error says why the reply is invalid.
func (c *Client) read(q Question, r reply) (entry, error) {
	c.add(Usage{PromptTokens: r.promptTokens, ReplyTokens: r.replyTokens})
	// Tokens average three or four characters, so six means that part of the prompt was never read.
	cut := r.promptTokens > 0 && r.promptTokens < q.characters()/6
	c.warnIfCut(cut)
	object, err := r.object()
	if err == nil {
		err = q.Read(object)
	}
	if remedy := r.remedy(); err != nil && remedy != "" {
		c.warnOf(remedy, remedy)
	}
	return entry{Object: string(object), Cut: cut}, err
}

// ifTooLong makes a prompt that is past the model's context a failure of the model.
func (c *Client) ifTooLong(err error) error {
	if !tooLong(err) {
		return err
	}
	c.warn("a prompt is longer than the model's context; each such question counts as failed")
	return fmt.Errorf("%w: %w", ErrInvalid, err)
}

// remember stores an answer or, if invalid is not nil, the failure.
func (c *Client) remember(s slot, e entry, invalid error) error {
	if invalid != nil {
		c.add(Usage{Failed: 1})
		c.warn("a question counts as failed, since %v", invalid)
		e = entry{Failed: true}
	}
	return cmp.Or(s.store(e), invalid)
}

// failAgain counts a failure that the cache remembers.
func (c *Client) failAgain(why string) error {
	c.add(Usage{Failed: 1})
	c.warn("questions that failed in an earlier run count as failed again, with no new reply: %s", why)
	return ErrInvalid
}

func (c *Client) leaveOut(warning string, details ...any) error {
	c.add(Usage{Unanswered: 1})
	c.warn(warning, details...)
	return ErrUnanswered
}

func (c *Client) warnIfCut(cut bool) {
	if cut {
		c.warn("the server reports far fewer prompt tokens than were sent, so the prompt was probably cut: "+
			"raise its context length (OLLAMA_CONTEXT_LENGTH for Ollama), then empty %s", c.options.Cache)
	}
}
