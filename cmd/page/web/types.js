// What the service takes and gives. The Go types of the same names, in internal/service, say what each field means.

/** @typedef {{name: string, text: string}} GameFile */
/** @typedef {{who: string, verb: string, players: string[], what: string}} Entry */
/** @typedef {{at?: number, replace?: boolean, round?: number}} Place */
/** @typedef {{player: string, set: string}} Question */
/** @typedef {{name: string, lambda: number, wA: number}} Choice */

/**
 * @typedef {object} Setup
 * @property {string} game
 * @property {string} players
 * @property {string[]} [named]
 * @property {Record<string, number> | null} cards
 * @property {string} me
 * @property {string} role
 * @property {string[]} shown
 * @property {string} ends
 * @property {string} setting
 */
/** @typedef {{name: string, count: number, evil: boolean, fixed: boolean}} Card */
/** @typedef {{setup: Setup, names?: string[], renamed?: string[], cards?: Card[], shown: number, file: GameFile | null, problem: string}} Form */

/**
 * @typedef {object} Step
 * @property {"who" | "players" | "what"} field
 * @property {string} prompt
 * @property {string[]} options
 * @property {number} count
 * @property {string} none
 * @property {boolean} others
 * @property {string[]} [likely]
 */
/** @typedef {{label: string, entry: Entry, steps: Step[], due: boolean}} Offer */
/** @typedef {{at: number, text: string, private: boolean, warned: boolean}} Line */
/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} standing
 * @property {string} ending
 * @property {string} me
 * @property {number} rounds
 * @property {{lines?: Line[], kept?: string[], extendable: boolean}[]} [log]
 * @property {string[]} [warnings]
 * @property {Offer[]} offers
 * @property {number} opening
 * @property {Setup} setup
 */

/** @typedef {{value: number, text: string}} Chance */
/** @typedef {{name: string, dead: boolean, me: boolean, evil: Chance, roles: Chance[]}} Player */
/** @typedef {{name: string, colour: string}} Role */
/** @typedef {{players?: Player[], roles?: Role[], notes?: string[], conflict: string, clashing?: number[], supposed: boolean}} Belief */
/** @typedef {{headings: string[], evil: Chance[][], changes: string[], since: string}} Past */
/** @typedef {{title: string, headings: string[], numeric: boolean[], rows: string[][], notes: string[]}} Table */
/** @typedef {{moves?: string[], tables: Table[], warnings?: string[]}} Advice */
/** @typedef {{set: string, table: Table}} Reasons */
/** @typedef {{roles: number[], feasible: boolean, heights: number[], words: string}} World */
/** @typedef {{evil: string, feasible: boolean, chances: Chance[], worlds: World[]}} Group */
/** @typedef {{beliefs: Belief[], likeliest: Table[], groups?: Group[], count: string}} Comparison */

/** @typedef {{name: string, label: string}} Option */
/** @typedef {{text: string, lesson: {title: string, path: string}}} Idea */
/** @typedef {Option & {lambda: boolean, wA: boolean, idea: Idea}} Method */
/** @typedef {{stops: string[], start: number}} Slider */
/**
 * @typedef {object} Welcome
 * @property {{title: string, about: string, file: GameFile}[]} examples
 * @property {Option[]} games
 * @property {Option[]} endings
 * @property {Method[]} methods
 * @property {Slider} lambda
 * @property {Slider} wA
 * @property {Idea[]} ideas
 * @property {string} evil
 * @property {number} maxBytes
 */

/**
 * @typedef {object} Answers What each op returns.
 * @property {Welcome} welcome
 * @property {null} warmUp
 * @property {GameFile} open
 * @property {GameFile} follow
 * @property {Form} setUp
 * @property {string} share
 * @property {Sheet} describe
 * @property {{file: GameFile, next: Place | null}} enter
 * @property {GameFile} remove
 * @property {Belief} believe
 * @property {Advice} advise
 * @property {Past} recall
 * @property {Reasons} explain
 * @property {Comparison} compare
 */
/** @typedef {keyof Answers} Op */
/**
 * @typedef {object} Request
 * @property {GameFile} [file]
 * @property {boolean} [hidden]
 * @property {string} [data] in Base64
 * @property {string} [link]
 * @property {Setup} [setup]
 * @property {Entry} [entry]
 * @property {Place | null} [place]
 * @property {Question[]} [assumed]
 * @property {Question} [about]
 * @property {Choice[]} [methods]
 * @property {number} [round]
 */

export {};
