import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { writeKubeconfig } from '../support/kubeconfig.js';

/** A plain HTTP server on loopback, and a kubeconfig that points at it. */
export async function serve(handler, user = {}) {
  const server = http.createServer(handler).listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const cluster = { server: `http://127.0.0.1:${server.address().port}`, 'insecure-skip-tls-verify': true };
  const close = () => server.close().closeAllConnections();
  return { server, cluster, close, kubeconfig: writeKubeconfig(cluster, user) };
}

/**
 * Stands between podmedic and the lab, and lists the writes that the lab carried out. It hangs up instead of
 * answering any of them, which is what a crash at that moment looks like from the next attempt.
 */
export async function lossyRelay(kubeconfig) {
  const { clusters, users } = parse(readFileSync(kubeconfig, 'utf8'));
  const { server, 'certificate-authority-data': authority } = clusters[0].cluster;
  const ca = Buffer.from(authority, 'base64');
  const writes = [];
  const relay = await serve(async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request);
    const [answer] = await once(https.request(server + url, { method, headers, ca }).end(body), 'response');
    const isWrite = method !== 'GET' && !`${url}${body}`.includes('dryRun') && !url.includes('accessreviews');
    if (!isWrite || answer.statusCode >= 300)
      return answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    writes.push(`${method} ${url.replace(/^.*\/namespaces\/[^/]+\/|\?.*$/g, '')}`);
    answer.resume();
    response.destroy();
  }, users[0].user);
  return { ...relay, writes };
}
