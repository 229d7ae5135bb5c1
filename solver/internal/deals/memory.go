//go:build !wasm

package deals

// Budget is the memory, in bytes, that all the long lists of the process share while they are solved.
const Budget = 1 << 30
