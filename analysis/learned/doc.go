// Package learned is a method of ours, not of the paper. It keeps the paper's worlds, hard
// constraints and views, and replaces Eq. 1: where that adds hypotheses, here every public event
// multiplies a world's score.
//
//	S(a) = product over events e, and over the facts f that world a makes true of e, of exp(w(e, f))
//	w(e, f) = exp(sum over the cues c of e of c * g(c)) * sum over the cues c of e of c * weight(c, f)
//
// An event is an act, such as "approves from outside". A fact is hidden, such as "is Merlin, sees
// evil aboard", and a cue is public, such as "fifth attempt". The first factor of w is the event's gain.
// [Model.Weights] lists every weight under those names, and g under "loudness".
//
// [Fit] chooses the weights under which the true worlds of recorded games are likeliest, and
// [Default] holds those from the public corpora. Claims to a power and reported results count by the
// stated likelihoods. The solver gets it all as [solver.Term] values, and [Model.Factor] gives it as one [solver.Factor].
//
// Inside, package features says what is observed, likelihood sums it over worlds, and train fits the weights.
package learned
