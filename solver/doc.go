// Package solver infers hidden roles as the paper CSP4SDG (arXiv 2511.06175) defines it.
//
// A [Board] has players and roles, and a world deals one role to each seat. Evidence and phenomena
// are hard constraints, which leave the feasible worlds. Assertions and hypotheses are soft, and
// score each feasible world a:
//
//	S(a) = wA^(assertions met) * (1 + sum of the weights of the hypotheses met)    Eq. 1
//	Pr(a) = S(a) / sum of S over the feasible worlds                               Eq. 2
//	IG(h) = H(prior) - H(posterior | h) = -log2 p(h)                               Eq. 3
//
// Start with 0_equations.go, where [Score], [Probabilities] and [InformationGain] are those three in a
// few lines each. The rest of the package gives the same numbers quickly.
//
// Say that five people play, and that a quest by seats 1 and 2 fails:
//
//	board, _ := solver.NewBoard([]string{"Ann", "Bo", "Cy", "Di", "Ed"},
//		"merlin", "servant", "servant", "assassin", "minion")
//	quest := []solver.Constraint{solver.EvilAtLeast(solver.SeatsOf(1, 2), 1)}
//	after, _ := solver.Infer(board, [][]solver.Constraint{quest}, solver.View{}, solver.Paper(solver.Strict))
//
// Of the 60 worlds, after[0].Feasible() leaves 42, and after[0].Of("Bo", "evil") is 4/7.
//
// Inference is exact. It is quick because roles that no constraint tells apart form one class, and
// only the deals of classes are enumerated: with quests and votes alone, a ten-player board has 210
// of those in place of up to 151,200 worlds. A [Model] also shares work among views and settings.
// Where even the classes are too many, a [Sampler] estimates the same posteriors, and an [Engine]
// chooses between the two. The enumeration and the sampler are in internal/deals and internal/mcmc.
//
// To score worlds by more than Eq. 1, multiply a model by a [Factor], with [Model.Times].
// A product of many small factors is quicker as [Term] values, which internal/terms sums.
//
// The package is pure: it reads no file and knows no game log. Seats are numbered from 0.
package solver
