/** @import {Answers, Op, Request} from "./types.js" */

/** A worker that runs the service, and answers in the order in which it is asked. It starts again after it is stopped. */
export class Service {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve(value: unknown): void, reject(error: Error): void}[]} */
  #waiting = [];
  #module;
  #progress;

  /**
   * @param {WebAssembly.Module} module
   * @param {(words: string) => void} [progress]
   */
  constructor(module, progress) {
    this.#module = module;
    this.#progress = progress;
  }

  /**
   * @template {Op} O
   * @param {O} op
   * @param {Request} request
   * @returns {Promise<Answers[O]>}
   */
  ask(op, request = {}) {
    this.#worker ??= this.#start();
    this.#worker.postMessage(JSON.stringify({ op, ...request }));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * Ends the worker, and fails every question that it has not answered.
   * @param {string} why
   */
  stop(why) {
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) {
      reject(new Error(why));
    }
  }

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.postMessage(this.#module);
    worker.onerror = () => this.stop("the solver stopped, perhaps for lack of memory");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) {
        return;
      }
      if ("progress" in data) {
        this.#progress?.(data.progress);
      } else if ("error" in data) {
        this.#waiting.shift()?.reject(new Error(data.error));
      } else {
        this.#waiting.shift()?.resolve(data.value);
      }
    };
    return worker;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
