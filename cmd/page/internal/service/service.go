// Package service answers the page's questions. It holds every rule and number that the page shows, and
// is compiled to WebAssembly. A question carries the game file that it is about, so any worker can answer it.
//
// The types with JSON names are described again in web/types.js.
package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"csp4sdg/analysis/learned"
	"csp4sdg/datasets/gamefile"
)

// A File is a game file as a [gamefile.Draft] keeps it. It is the page's whole state.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func fileOf(d *gamefile.Draft, err error) (*File, error) {
	if err != nil {
		return nil, err
	}
	return &File{d.Name, d.Text}, nil
}

// A Request is one question. Op says which, and each reads only the fields that it needs.
type Request struct {
	Op   string `json:"op"`
	File File   `json:"file"`
	// Hidden leaves out all that is private.
	Hidden bool `json:"hidden"`

	Data  []byte         `json:"data"`
	Link  string         `json:"link"`
	Setup Setup          `json:"setup"`
	Entry gamefile.Entry `json:"entry"`
	// Place is nil for the end of the game.
	Place *Place `json:"place"`

	Assumed []Question `json:"assumed"`
	About   Question   `json:"about"`
	Methods [2]Choice  `json:"methods"`
	Round   int        `json:"round"`
}

// A Question is whether a player is in a set, which is a role or a side.
type Question struct {
	Player string `json:"player"`
	Set    string `json:"set"`
}

// A Service answers one request at a time. Its zero value is ready to use.
type Service struct {
	// Progress, if not nil, is told how far a slow answer has come.
	Progress func(steps string, done, total int)

	last *solved
}

// Answer takes a [Request] in JSON, and returns {"value": ...} or {"error": "..."}.
func (s *Service) Answer(request []byte) []byte {
	reply, err := s.reply(request)
	if err != nil {
		reply, _ = json.Marshal(map[string]string{"error": err.Error()}) // Any string can be written.
	}
	return reply
}

func (s *Service) reply(request []byte) ([]byte, error) {
	var r Request
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, err
	}
	value, err := s.answer(context.Background(), &r)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"value": value})
}

func (s *Service) answer(ctx context.Context, r *Request) (any, error) {
	switch r.Op {
	case "welcome":
		return welcome()
	case "warmUp":
		learned.Default() // The first belief need not wait for the weights.
		return nil, nil
	case "open":
		return fileOf(gamefile.Open(r.File.Name, r.Data))
	case "follow":
		return fileOf(follow(r.Link))
	case "setUp":
		return setUp(r.File, r.Setup)
	}
	g, err := open(r.File, r.Hidden)
	if err != nil {
		return nil, err
	}
	if p := r.Place; p != nil && !g.has(*p) {
		return nil, errors.New("that event is gone")
	}
	switch r.Op {
	case "share":
		return link(g.Draft)
	case "describe":
		return g.sheet(r.Place), nil
	case "enter":
		return g.enter(r.Entry, r.Place)
	case "remove":
		return fileOf(g.remove(r.Place))
	case "believe":
		return s.believe(ctx, g, r.Assumed)
	case "advise":
		return s.advise(ctx, g, r.Assumed)
	case "recall":
		return s.recall(ctx, g, r.Assumed)
	case "explain":
		return s.explain(ctx, g, r.Assumed, r.About)
	case "compare":
		return g.compare(ctx, r.Methods, r.Round, r.Assumed)
	}
	return nil, fmt.Errorf("unknown question %q", r.Op)
}
