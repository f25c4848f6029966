// Answers one request, as the desk's server would.

import { fromBase64, packed, toBase64, unpackedJson, utf8 } from "./bytes.js";
import { compile, explained, startCore } from "./core.js";
import { EXAMPLES, LIMITS } from "./facts.json";
import { odds } from "./odds.js";
import { Refusal, SIDES, printable } from "./text.js";
import { untyped } from "./typed.js";
import { verify } from "./verify.js";

function checked(typed) {
  const scenario = untyped(typed);
  compile(scenario);
  return scenario;
}

async function makeLink({ scenario }) {
  const code = toBase64(await packed(utf8(JSON.stringify(checked(scenario)))));
  // A forum may take a last - or _ for punctuation, and two of either for markup.
  return { code: `${code.replaceAll("+", "-").replaceAll("/", ".").replaceAll("=", "")}z` };
}

async function openLink({ code }) {
  try {
    const bytes = fromBase64(code.replace(/z\W*$/, "").replaceAll("-", "+").replaceAll(".", "/"));
    // The core takes a null for some absent keys, but the form does not.
    const scenario = JSON.parse(JSON.stringify(checked(await unpackedJson(bytes, LIMITS.SCENARIO_BYTES)), (_, value) => value ?? undefined));
    for (const side of SIDES) for (const troops of scenario[side].troops) troops.race ??= "men";
    return { scenario };
  } catch (error) {
    const why = explained(error) instanceof Refusal ? explained(error).message : "it is damaged or cut short; copy all of it";
    throw new Refusal(`The link cannot be opened: ${why}`);
  }
}

const ACTIONS = { odds, verify, make_link: makeLink, open_link: openLink, open_example: ({ name }) => EXAMPLES[name] };

onmessage = async ({ data: { core, action, body } }) => {
  try {
    await startCore(core);
    postMessage(await ACTIONS[action](JSON.parse(await body.text())));
  } catch (thrown) {
    const error = explained(thrown);
    postMessage({ refusal: printable(error instanceof Refusal ? error.message : `The page has met a fault of its own: ${error}`) });
  }
};
