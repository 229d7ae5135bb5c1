package llm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"csp4sdg/analysis"
	"csp4sdg/analysis/llm/internal/guess"
	"csp4sdg/datasets"
	"csp4sdg/solver"
)

// A Chat says how much of the chat a model is shown. It is always shown every event so far.
type Chat string

// The paper's two choices.
const (
	GlobalChat Chat = "global" // all of it so far
	TurnChat   Chat = "turn"   // this round's
)

// Alone returns the paper's LLM-only method, named "llm-global" or "llm-turn".
// Where a reply stays invalid, the answer is that of [analysis.Random], marked as failed.
func (m *Model) Alone(chat Chat) analysis.Method { return method{backbone: m, chat: chat} }

// WithCSP returns the paper's LLM+CSP method: global chat, with the solver's marginals and MAP world as
// advice. It has a variant for each of csp's, named as in "llm+hyp-ig". Failures are as for [Model.Alone].
func (m *Model) WithCSP(csp analysis.CSP) analysis.Method {
	return method{backbone: m, chat: GlobalChat, csp: &csp}
}

type method struct {
	backbone *Model
	chat     Chat
	csp      *analysis.CSP
}

func (m method) Variants() []analysis.Variant {
	model := "model=" + m.backbone.name
	if m.csp == nil {
		return []analysis.Variant{{Method: "llm-" + string(m.chat), Params: model}}
	}
	variants := m.csp.Variants()
	for i, v := range variants {
		variants[i] = analysis.Variant{Method: "llm+" + v.Method, Params: strings.TrimSpace(model + " " + v.Params)}
	}
	return variants
}

// Copied returns the share of a variant's answers so far whose probabilities only repeat a table in
// the prompt: the solver's, or else the example.
func (m method) Copied(v analysis.Variant) float64 {
	m.backbone.mu.Lock()
	defer m.backbone.mu.Unlock()
	var copied, all float64
	for _, a := range m.backbone.given {
		if a.Method == v.Method {
			all++
			if a.Copied {
				copied++
			}
		}
	}
	return copied / all
}

// Note gives the caveats of the large model's answers.
func (m method) Note() string {
	if m.backbone.client == nil && m.backbone.name == LargeModel {
		return largeModelNote
	}
	return ""
}

func (m method) Open(game *datasets.Record) (analysis.Guesser, error) {
	if m.chat != GlobalChat && m.chat != TurnChat {
		return nil, fmt.Errorf("unknown chat %q: choose %s or %s", m.chat, GlobalChat, TurnChat)
	}
	if game.Corpus == datasets.AvalonLogs {
		// Its names are real people's, and with no chat nothing refers to them.
		game = &(&datasets.Game{Record: *game}).Anonymous().Record
	}
	variants := m.Variants()
	return func(ctx context.Context, q analysis.Question, report func(int, int, analysis.Answer)) error {
		var unanswered error
		for _, round := range q.Rounds {
			s := guess.Situation{Record: game.Until(round), View: q.View, TurnChat: m.chat == TurnChat}
			s.Private = slices.DeleteFunc(slices.Clone(q.Private), func(c solver.Stated) bool { return c.Round > round })
			advice, err := m.advice(ctx, s)
			if err != nil {
				return err
			}
			for i, v := range variants {
				s.Advice = advice[i]
				a, err := m.backbone.guess(ctx, v.Method, s)
				switch {
				case analysis.IsNoAnswer(err) && s.Advice != nil && game.HasOwn() && m.backbone.client == nil:
					unanswered = analysis.NoAnswer(fmt.Sprintf("%s has no recorded answer to prompts with the advice that the constraints in %s give", m.backbone.name, game.OwnFrom))
				case analysis.IsNoAnswer(err):
					unanswered = err
				case err != nil:
					return err
				default:
					report(i, round, a)
				}
			}
		}
		return unanswered
	}, nil
}

// advice returns what the solver tells each variant.
func (m method) advice(ctx context.Context, s guess.Situation) ([]*guess.Answer, error) {
	if m.csp == nil {
		return []*guess.Answer{nil}, nil
	}
	model, err := m.csp.Model(ctx, s.Record, analysis.Knowledge{View: s.View, Private: s.Private})
	if err != nil {
		return nil, err
	}
	advice := make([]*guess.Answer, len(m.csp.Configs))
	return advice, model.Solve(s.View, func(t, config int, p *solver.Posterior) {
		if t == len(s.Record.Rounds)-1 {
			advice[config] = guess.Advise(p)
		}
	})
}

func (m *Model) guess(ctx context.Context, method string, s guess.Situation) (analysis.Answer, error) {
	game := s.Record
	a := answer{key: key{Corpus: game.Corpus, Game: game.ID, Round: len(game.Rounds), View: analysis.Objective, Method: method, Prompt: guess.Version}}
	if !s.View.Objective() {
		a.View = fmt.Sprintf("seat %d", s.View.Seat)
	}
	if err := m.ask(ctx, s.Question(&a.Answer), &a); err != nil {
		return analysis.Answer{}, err
	}
	if !a.Failed {
		if err := a.Check(game.Board); err != nil { // A file of answers may have been edited.
			return analysis.Answer{}, fmt.Errorf("%s, round %d, %s: %w", m.name, a.Round, a.View, err)
		}
	}
	a.Copied = slices.EqualFunc(a.Posterior, cmp.Or(s.Advice, guess.Example(game.Board)).Posterior, slices.Equal)
	m.keep(a)
	if !a.Failed {
		return analysis.Answer{Belief: a.Belief()}, nil
	}
	prior, err := analysis.Infer(ctx, analysis.Random(), game, analysis.Knowledge{View: s.View, Private: s.Private})
	if err != nil {
		return analysis.Answer{}, err
	}
	return analysis.Answer{Belief: prior[len(prior)-1].Belief, Failed: true}, nil
}
