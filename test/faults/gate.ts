import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { buffer } from 'node:stream/consumers';

/**
 * A loopback proxy that can stop one request just before it reaches its server, or just after the
 * server has acted on it. That is how a process is killed at an exact step.
 */
export async function startGate(origin, tls = {}) {
  const traps = [];
  const gate = {
    /** What reached the server, with its answer. */
    passed: [],
    /** When set, it may answer a request in the server's place. */
    interfere: undefined,
    hold: (when, matches) => new Promise((reached) => traps.push({ when, matches, reached })),
  };
  const springs = (when, call) => {
    const index = traps.findIndex((trap) => trap.when === when && trap.matches(call));
    if (index >= 0) traps.splice(index, 1)[0].reached();
    return index >= 0;
  };

  async function relay(request, response) {
    const body = await buffer(request);
    const call = { method: request.method, url: request.url, body: body.toString() };
    if (springs('before', call) || (await gate.interfere?.(response, call))) return;
    const headers = { ...request.headers, host: new URL(origin).host };
    const onward = (origin.startsWith('https') ? https : http).request(origin + call.url, {
      ...tls,
      method: call.method,
      headers,
    });
    const [answer] = await once(onward.end(body), 'response');
    const answerBody = await buffer(answer);
    gate.passed.push({ ...call, status: answer.statusCode });
    if (!springs('after', call)) response.writeHead(answer.statusCode, answer.headers).end(answerBody);
  }

  const server = http.createServer((request, response) =>
    relay(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(gate, {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
