// Carries each request to a worker of its own, which is stopped if the answer is late or no longer wanted.

import packedCore from "./core.wasm.gz";
import workerScript from "./worker.txt";
import { unpacked, fromBase64 } from "./worker/bytes.js";
import { LIMITS } from "./worker/facts.json";

const TOO_OLD = "This browser cannot run the page. Update it, and allow WebAssembly.";

const workerUrl = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
const compiling = unpacked(fromBase64(packedCore), "gzip").then((bytes) => WebAssembly.compile(bytes)).catch(() => null);

export async function send(action, body, signal) {
  const core = await compiling;
  if (!core) return { refusal: TOO_OLD };
  signal?.throwIfAborted();
  const worker = new Worker(workerUrl);
  let timer;
  const answer = await new Promise((resolve) => {
    const refuse = (why) => () => resolve({ refusal: `${why} Aleator's command line has no such limit.` });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ refusal: TOO_OLD });
    signal?.addEventListener("abort", () => resolve({}));
    timer = setTimeout(refuse(`This takes over the page's ${LIMITS.SLOW_SECONDS} seconds.`), 1000 * LIMITS.SLOW_SECONDS);
    worker.postMessage({ core, action, body });
  });
  clearTimeout(timer);
  worker.terminate();
  return answer;
}
