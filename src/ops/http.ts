import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Registry } from 'prom-client';
import { InputError } from '../evidence/source.js';

export interface Routes {
  registry: Registry;
  /** Each part that readiness covers, and whether it works. */
  readiness: () => Promise<Record<string, boolean>>;
  slackEvents?: RequestListener;
}

export async function startHttp(
  port: number,
  host: string | undefined,
  routes: Routes,
): Promise<{ port: number; close(): void }> {
  async function answer(path: string | undefined, response: ServerResponse): Promise<void> {
    if (path === '/healthz') {
      response.end('ok\n');
    } else if (path === '/readyz') {
      const parts = await routes.readiness();
      const status = Object.values(parts).every(Boolean) ? 200 : 503;
      response.writeHead(status, { 'content-type': 'application/json' }).end(`${JSON.stringify(parts)}\n`);
    } else if (path === '/metrics') {
      const metrics = await routes.registry.metrics();
      response.writeHead(200, { 'content-type': routes.registry.contentType }).end(metrics);
    } else {
      response.writeHead(404).end();
    }
  }

  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0];
    if (routes.slackEvents && path === '/slack/events' && request.method === 'POST')
      routes.slackEvents(request, response);
    else answer(path, response).catch(() => response.writeHead(500).end());
  });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new InputError(
      `Cannot listen on PORT ${port} (${(error as NodeJS.ErrnoException).code ?? 'failed'}).`,
    );
  }
  return { port: (server.address() as AddressInfo).port, close: () => server.close().closeAllConnections() };
}
