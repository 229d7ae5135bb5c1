import { messageOf, Service } from "./service.js";

/** @import {Answers, Op, Request} from "./types.js" */
/** @typedef {{op: Op, request: Request, key: string}} Job */
/**
 * @template T
 * @typedef {{value?: T, error?: string, stale: boolean}} Result A stale one answers an earlier question.
 */

/** How many milliseconds an overtaken job may run on. A new worker takes about that long to start. */
const grace = 300;

/** Answers the slow questions in a worker of its own, one at a time. A more urgent question overtakes the one in hand. */
export class Solver {
  /** How far the running job has come. */
  progress = "";
  /** @type {Job[]} */
  #wanted = [];
  /** @type {Job | null} */
  #running = null;
  /** @type {Map<Op, {key: string, value?: unknown, error?: string}>} */
  #answers = new Map();
  #service;
  #changed;

  /**
   * @param {WebAssembly.Module} module
   * @param {() => void} changed is called at each answer, and as a job goes on
   */
  constructor(module, changed) {
    this.#changed = changed;
    this.#service = new Service(module, (words) => {
      this.progress = words;
      changed();
    });
    this.#service.ask("warmUp").catch(() => {}); // A job will meet any fault again.
  }

  /**
   * Says which answers the page now wants, the most urgent first.
   * @param {[Op, Request][]} questions
   */
  want(questions) {
    this.#wanted = questions.map(([op, request]) => ({ op, request, key: JSON.stringify(request) }));
    const job = this.#running;
    if (!job) {
      void this.#work();
    } else if (this.#isOvertaken(job)) {
      setTimeout(() => this.#overtake(job), grace);
    }
  }

  /**
   * @template {Op} O
   * @param {O} op
   * @returns {Result<Answers[O]>}
   */
  result(op) {
    const answer = this.#answers.get(op);
    const stale = !answer || !this.#isWanted({ op, key: answer.key });
    return { value: /** @type {Answers[O] | undefined} */ (answer?.value), error: stale ? undefined : answer.error, stale };
  }

  /**
   * Drops answers that must not be shown even while they are being replaced: those of some ops, or else all.
   * @param {...Op} ops
   */
  forget(...ops) {
    for (const op of ops.length > 0 ? ops : [...this.#answers.keys()]) {
      this.#answers.delete(op);
    }
  }

  /** @param {{op: Op, key: string}} job */
  #isWanted({ op, key }) {
    return this.#wanted.some((job) => job.op === op && job.key === key);
  }

  #mostUrgent() {
    return this.#wanted.find(({ op }) => this.result(op).stale) ?? null;
  }

  /** @param {Job} job */
  #isOvertaken(job) {
    const urgent = this.#mostUrgent();
    return urgent?.op !== job.op || urgent.key !== job.key;
  }

  /** @param {Job} job */
  #overtake(job) {
    if (job === this.#running && this.#isOvertaken(job)) {
      this.#service.stop("overtaken");
      void this.#work();
    }
  }

  async #work() {
    const job = this.#mostUrgent();
    this.#running = job;
    this.progress = "";
    if (!job) {
      return;
    }
    const answer = await this.#service.ask(job.op, job.request).then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    if (job !== this.#running) {
      return;
    }
    if (this.#isWanted(job)) {
      this.#answers.set(job.op, { key: job.key, ...answer });
    }
    void this.#work();
    this.#changed();
  }
}
