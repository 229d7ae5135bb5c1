package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"csp4sdg/ablations/internal/study"
	"csp4sdg/analysis"
	"csp4sdg/analysis/stats"
	"csp4sdg/analysis/table"
	"csp4sdg/internal/label"
	"csp4sdg/internal/narrate"
	"csp4sdg/solver"
)

// A check sets a quantity that the paper states beside ours.
type check struct {
	corpus, claim, quantity string
	published, computed     any
	// agrees is a bool, or nil if the paper states nothing.
	agrees any
	// found is where the quantity was found, if several places were searched.
	found shift
	// reason says why it does not agree, if another check shows why.
	reason string
}

// claimTable checks what the paper states beyond its accuracies.
func (a Audit) claimTable(ctx context.Context, findings []finding) (*table.Table, error) {
	lambda, lambdaErr := a.checkLambda(ctx)
	prior, priorErr := a.checkRandom(findings)
	theorem, theoremErr := checkTheorem()
	tests, testsErr := a.checkTests()
	if err := cmp.Or(lambdaErr, priorErr, theoremErr, testsErr); err != nil {
		return nil, err
	}
	t := table.New("audit-claims", "The paper's other claims", "claim", "quantity", "published", "computed", "agrees")
	t.Simulated = a.anySimulated()
	t.Notes = []string{source}
	forPeople(t, "quantity", "agrees", "published", "computed")
	t.Printed.Columns[3].Decimals = 4
	add := gain(t, "view", "split", "games", "reason")
	checks := slices.Concat(a.checkStrong(findings), lambda, prior, theorem, tests, a.checkGames())
	reasons := map[string][]string{}
	for i := range checks {
		c := &checks[i]
		c.settle(a.simulated(c.corpus))
		reasons[c.claim] = study.Include(reasons[c.claim], c.reason)
	}
	for _, c := range checks {
		quantity := label.InSentence(c.quantity)
		var games any
		if c.found.games > 0 {
			games = c.found.games
			quantity += fmt.Sprintf(" (%s view, %s)", label.View(c.found.view), Games(c.found.games, c.found.split))
		}
		add([]any{c.claim, c.quantity, c.published, c.computed, c.agrees}, c.found.view, c.found.split, games, c.reason)
		heading := "Claim: " + inSymbols.Replace(c.claim) + "."
		if why := sentences(reasons[c.claim]...); why != "" {
			heading += " Not every check agrees. " + why
		}
		show(t, heading, quantity, yesOrNo(c.agrees), c.published, c.computed)
	}
	return t, nil
}

var inSymbols = strings.NewReplacer("Lambda", "λ", "wA", "w_A")

// settle leaves a reason on just the checks that disagree. Simulated games neither agree nor disagree.
func (c *check) settle(simulated bool) {
	if simulated {
		c.agrees = nil
	}
	if c.agrees != false {
		c.reason = ""
	} else if c.reason == "" {
		c.reason = fmt.Sprintf("%s for the difference (%s).", noReason, label.InSentence(c.quantity))
	}
}

func (a Audit) checkStrong(findings []finding) []check {
	if len(a.Games[nlu]) == 0 {
		return nil
	}
	printed := spreadOverStrong(findings, func(f finding) float64 { return f.value })
	against := func(quantity string, value func(finding) float64) check {
		computed := spreadOverStrong(findings, value)
		return check{corpus: nlu, claim: EqualRows, quantity: quantity, published: printed, computed: computed, agrees: math.Abs(computed-printed) < 1e-4}
	}
	ours := against("largest change with w_strong, ours", func(f finding) float64 { return f.ours.Value })
	released := against("the same, with the departures", func(f finding) float64 { return f.released.Value })
	if released.agrees == true {
		ours.reason = "Proposals carry w_strong by the paper's text. The released prompt has no rule for them, which leaves w_strong nothing to weigh."
	}
	return []check{ours, released}
}

// The claims that the site looks up.
const (
	EqualRows   = "Table 9's rows are equal for every w_strong"
	LambdaSmall = "Lambda hardly moves MAP"
	PossibleP   = "Table 5's least Wilcoxon p is possible"
)

func (a Audit) checkLambda(ctx context.Context) ([]check, error) {
	var checks []check
	for _, corpus := range corpora {
		if len(a.Games[corpus]) == 0 {
			continue
		}
		shifts, err := a.lambdaShifts(ctx, corpus)
		if err != nil {
			return nil, err
		}
		best, mean := shifts[mapAccuracy], shifts[marginal]
		checks = append(checks,
			check{corpus: corpus, claim: LambdaSmall, quantity: "largest change in MAP, " + corpus, found: best,
				published: LambdaShift, computed: best.size, agrees: best.size <= LambdaShift},
			check{corpus: corpus, claim: LambdaSmall, quantity: "largest change in marginal accuracy, " + corpus, found: mean, computed: mean.size})
	}
	return checks, nil
}

func (a Audit) checkRandom(findings []finding) ([]check, error) {
	var checks []check
	for _, f := range study.Where(findings, func(f finding) bool { return f.corpus == mafia && f.method == random }) {
		prior, err := a.priorOfTen(f.number)
		if err != nil || math.IsNaN(prior) {
			return nil, err
		}
		checks = append(checks, check{corpus: mafia, claim: "Mafia's Random row", quantity: "prior of a ten-player game, " + f.view + " view",
			published: f.value, computed: prior, agrees: f.returnsAt(prior)})
	}
	return checks, nil
}

func checkTheorem() ([]check, error) {
	var checks []check
	for _, players := range []int{2, 10} {
		gap, bound, err := softHardGap(players)
		if err != nil {
			return nil, err
		}
		checks = append(checks, check{claim: "Theorem 1: the error is at most 1/wA",
			quantity:  fmt.Sprintf("error with one true assertion, 1 world for it and %d against", players-1),
			published: table.P(bound), computed: table.P(gap), agrees: gap <= bound,
			reason: "With K worlds against the assertion, the error is K/(w_A + K)."})
	}
	return checks, nil
}

// lieRounds is how many rounds the paper's two lie games may have.
const lieRounds = 11

func (a Audit) checkTests() ([]check, error) {
	if len(a.Games[nlu]) == 0 {
		return nil, nil
	}
	games := a.games(nluTruth[0])
	rounds := 0
	for _, g := range games {
		rounds += len(g.Rounds)
	}
	var err error
	least := func(quantity string, pairs int, published float64) check {
		p, problem := leastP(pairs)
		err = cmp.Or(err, problem)
		return check{corpus: nlu, claim: PossibleP, quantity: fmt.Sprintf(quantity, pairs), published: table.P(published), computed: table.P(p), agrees: p <= published}
	}
	var checks []check
	for _, split := range [][2]check{
		{least("truth: least p of %d games", len(games), publishedLeastTruthP), least("truth: least p of their %d rounds", rounds, publishedLeastTruthP)},
		{least("lie: least p of the paper's %d games", publishedLieGames, publishedLeastLieP), least("lie: least p of %d rounds, as two games may have", lieRounds, publishedLeastLieP)},
	} {
		byGame, byRound := split[0], split[1]
		if byRound.agrees == true {
			byGame.reason = "No test paired by game can give so small a p. One paired by round can, but the rounds of a game are not independent."
		}
		checks = append(checks, byGame, byRound)
	}
	return checks, err
}

func (a Audit) checkGames() []check {
	var checks []check
	for _, corpus := range corpora {
		ids := slices.Clone(a.Skipped[corpus])
		for _, g := range a.Games[corpus] {
			ids = append(ids, g.ID)
		}
		if len(ids) == 0 {
			continue
		}
		count := func(quantity string, published, computed int) check {
			return check{corpus: corpus, claim: "The number of games", quantity: quantity, published: published, computed: computed, agrees: published == computed}
		}
		all := count(corpus, publishedGames[corpus], len(ids))
		if corpus == logs {
			seconds := count(corpus+", counting those of the same second once", publishedGames[corpus], distinctSeconds(ids))
			if seconds.agrees == true {
				all.reason = "The released converter names a game by its time to the second, and some games share one."
			}
			checks = append(checks, all, seconds)
			continue
		}
		lies := count(corpus+", lie split", publishedLieGames, len(a.games(group{corpus, "lie", 0})))
		lies.reason = "The paper does not name its lie games, and our model-labelled chat picks ours."
		checks = append(checks, all, lies)
	}
	return checks
}

// spreadOverStrong is the largest difference between two numbers of Table 9 that differ only in w_strong.
func spreadOverStrong(findings []finding, value func(finding) float64) float64 {
	byRest := map[cell][]float64{}
	for _, f := range findings {
		if f.table == "9" {
			f.strong = 0
			byRest[f.cell] = append(byRest[f.cell], value(f))
		}
	}
	var largest float64
	for _, values := range byRest {
		largest = max(largest, spread(values))
	}
	return largest
}

// A shift is how far a mean moves, and in which view and games. One of no size has no place.
type shift struct {
	size        float64
	view, split string
	games       int
}

// Games counts games, and says so if they are of one split.
func Games(n int, split string) string {
	return narrate.Count(n, map[string]string{analysis.Truth: "truthful ", analysis.Lie: "lie "}[split]+"game")
}

// spread is the highest value less the lowest, without rounding errors.
func spread(values []float64) float64 {
	return math.Round((slices.Max(values)-slices.Min(values))*1e12) / 1e12
}

// lambdaShifts is the most that the paper's lambdas move a mean, under manual or IG weights. It looks from
// every view of a dialogue corpus, and from the objective one of AvalonLogs.
func (a Audit) lambdaShifts(ctx context.Context, corpus string) (shifts [2]shift, err error) {
	r := run{corpus: corpus, views: []string{objective}}
	for _, role := range a.Games[corpus][0].Board.Roles {
		if corpus != logs {
			r.views = append(r.views, role.Name)
		}
	}
	for _, lambda := range publishedLambdas {
		r.variants = append(r.variants, variant{method: "hyp-m", lambda: lambda}, variant{method: "hyp-ig", lambda: lambda})
	}
	s, err := r.score(ctx, a.Games[corpus])
	means := map[cell][]float64{}
	counts := map[cell]int{}
	for at, games := range s {
		at.lambda = 0
		means[at] = append(means[at], stat.Mean(games, nil))
		counts[at] = len(games)
	}
	for at, values := range means {
		here, largest := shift{spread(values), at.view, at.split, counts[at]}, shifts[at.metric]
		// Ties are broken, since a map has no order.
		order := cmp.Or(cmp.Compare(here.size, largest.size), cmp.Compare(largest.view, here.view), cmp.Compare(here.games, largest.games), cmp.Compare(here.split, largest.split))
		if here.size > 0 && order > 0 {
			shifts[at.metric] = here
		}
	}
	return shifts, err
}

// softHardGap solves a game with one mafioso, who is truly accused. A world is then a choice of that seat.
func softHardGap(players int) (gap, bound float64, err error) {
	names, cards := []string{"accused"}, []string{"mafia"}
	for seat := 1; seat < players; seat++ {
		names = append(names, fmt.Sprint("P", seat))
		cards = append(cards, "bystander")
	}
	board, err := solver.NewBoard(names, cards...)
	if err != nil {
		return 0, 0, err
	}
	soft := solver.Paper(solver.Assert)
	hard := soft
	hard.AssertionWeight = math.Inf(1)
	model, err := solver.NewModel(board, [][]solver.Constraint{{solver.AssertRoleIn(1, 0, "mafia")}}, soft, hard)
	if err != nil {
		return 0, 0, err
	}
	var p [2]float64
	err = model.Solve(solver.View{}, func(_, config int, posterior *solver.Posterior) { p[config] = posterior.Of("accused", "mafia") })
	return p[1] - p[0], 1 / soft.AssertionWeight, err
}

// leastP is Wilcoxon's p when one method wins every pair, each by its own margin.
func leastP(pairs int) (float64, error) {
	wins := make([]float64, pairs)
	for i := range wins {
		wins[i] = float64(i + 1)
	}
	c, err := stats.Compare(wins, make([]float64, pairs))
	return c.Wilcoxon.P, err
}

// distinctSeconds counts AvalonLogs games as the released converter names them: by their time, to the second.
func distinctSeconds(ids []string) int {
	seen := map[string]bool{}
	for _, id := range ids {
		seen[id[:min(len(id), len("2006-01-02T15:04:05"))]] = true
	}
	return len(seen)
}
