// What Go's wasm_exec.js and our WebAssembly define in a worker.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function csp4sdg(request: string, progress: (steps: string, done: number, total: number) => void): string;
