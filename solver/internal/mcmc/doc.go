// Package mcmc samples a posterior over deals, for package solver, by parallel tempering.
//
// [Start] builds several independent chains for a [Target]. [Run.Shares] then finds the p of Eq. 3,
// from which the caller weighs the hypotheses, and [Run.Sample] draws until the chains agree.
//
//   - Moves. A move swaps two seats' roles, or one time in four rotates three. Like the exact solver it deals
//     classes, so interchangeable roles add no noise.
//   - Incremental scores. Constraints on one seat are a table look-up. Of the rest, a swap reads those on its
//     two seats, and remembers the sum for each evil team. Scores are whole numbers, so they don't drift.
//   - Terms. learned is a product of terms, which are summed beforehand into tables by seat and by pair of
//     seats. A swap reads the rows of its two seats. Terms about larger teams are remembered for each set of
//     seats that decides them. A plain solver.Factor scores the whole world after each swap, which is several
//     times slower.
//   - Parallel tempering. With wA = 10,000 the likely worlds are islands, and hard constraints make more. So
//     each chain has replicas at several temperatures, which exchange states. The hottest is uniform over all
//     deals. In colder ones the hard constraints harden, then assertions and factors rise from the power 0 to
//     1, and the coldest adds the hypotheses. A short annealing run spaces the temperatures so that neighbours
//     overlap. A factor of 0 is tempered like a hard constraint.
//   - Guided swaps. A plain swap seldom hands a claimant the card that they claim. So where terms are the whole
//     score, three sweeps in four of the coldest replica offer a seat a class about as often as the chain has
//     drawn it so, by Metropolis-Hastings. Seats that are likely to hold one particular card get more offers.
//     The hotter replicas then sweep a third as often.
//   - A feasible start. That same run finds one, helped by counting how many evil seats a team lacks. If it
//     fails, the solver searches for a conflict and names it. Failing that too, the error says that no feasible
//     world was found.
//   - Redeals. If under one evil team in a thousand spares a team that is asserted to be all good, swaps may
//     never come upon such a world. So a Metropolis-Hastings move also draws the evil seats afresh: from
//     outside that team, from outside two such teams, or from anywhere. A hypothesis of weight 100 or more gets
//     the same.
//   - Gibbs steps. A chain that stands on a world it has drawn before may jump to any such world, in proportion
//     to its score. This leaves the posterior unchanged, and puts small islands one step apart.
//   - Information gain needs p, the share of feasible worlds that meet a hypothesis. Claims play no part in
//     that, so p is counted exactly if the hard constraints leave at most 250,000 deals to try. If not, it is
//     estimated first, from all the feasible replicas reweighted, which also finds a hypothesis that is rare
//     among the feasible worlds but common in the posterior.
//   - Warm-up is the first fifth of each chain, however long it grows.
//   - The best world is searched for by annealing on the whole score, 16 times from each chain.
package mcmc
