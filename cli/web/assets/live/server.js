// Requests to the server. A failure is an Error whose message can be shown.

export class UnreachableError extends Error {
  message = "The server does not answer. Is it still running?";
}

async function send(path, options) {
  const response = await fetch(`${location.pathname.replace(/\/+$/, "")}/${path}`, options).catch(() => {
    throw new UnreachableError();
  });
  if (response.ok) return response;
  const isJson = response.headers.get("Content-Type")?.includes("json");
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

function post(path, form, signal) {
  const headers = { "Content-Type": "application/json" };
  return send(path, { method: "POST", headers, body: JSON.stringify(form), signal });
}

export const ask = async (path, form) => (await post(path, form)).json();
export const fetchRecording = async (name) => (await send(`recordings/${name}`)).json();

// The server sends one JSON object a line, as the run goes on.
export async function* runUpdates(form, signal) {
  const response = await post("run", form, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const update of lines.map((line) => JSON.parse(line))) {
      if (update.error) throw new Error(update.error);
      yield update;
    }
  }
}
