// Package analysis turns games into results. Data runs one way:
//
//	game -> constraints -> posterior -> row -> table or figure
//
// [Constraints] is the paper's Table 1. A [Method] guesses roles from what one view may know: [CSP]
// is the paper's, [Random] its baseline, and [MethodFunc] makes one of a function. [Evaluate] scores
// methods against the recorded roles, which nothing else sees, and gives tidy [Row] values.
package analysis
