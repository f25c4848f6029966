// The C++ core, which core.cpp binds.

import createCore from "./core.mjs";
import { Refusal } from "./text.js";

export let core;

export async function startCore(module) {
  const instantiateWasm = (imports, done) => WebAssembly.instantiate(module, imports).then(done);
  core = await createCore({ instantiateWasm });
}

/** Gives a refusal for what the C++ threw, and any other error as it is. */
export function explained(error) {
  if (!(error instanceof WebAssembly.Exception)) return error;
  const [type, message] = core.getExceptionMessage(error);
  return new Refusal(type === "std::bad_alloc" ? "this needs more memory than the page has; use Aleator's command line" : message);
}

export const compile = (scenario) => new core.Compiled(JSON.stringify(scenario));
export const call = (system, name, ...values) => JSON.parse(core.call(system, name, JSON.stringify(values)));
