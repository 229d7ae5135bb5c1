package deals

// Budget is smaller in a browser, since a phone ends a page that takes much memory.
const Budget = 1 << 27
