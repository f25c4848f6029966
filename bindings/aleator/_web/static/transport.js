// Carries a request to the server. The site has its own file of this name, which carries it to a worker.

export async function send(action, body, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    return await (await fetch(`/ask/${action}`, { method: "POST", headers, body, signal })).json();
  } catch {
    return { refusal: "Aleator is not answering. If its window was closed, start it again: nothing sealed is lost." };
  }
}
