import { readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { explain } from '../../support/corpus.js';

const event = (reason, message) => `Warning  ${reason}  2m  kubelet  ${message}`;
const mount = (error) => event('FailedMount', `MountVolume.SetUp failed for volume "data" : ${error}`);
const sandbox = (error) => event('FailedCreatePodSandBox', `Failed to create pod sandbox: ${error}`);

/** The messages in which each table's errors arrive. */
const CARRIERS = {
  MOUNT_ERRORS: [mount],
  DRIVER_ERRORS: [
    mount,
    (error) => event('FailedAttachVolume', `AttachVolume.Attach failed for volume "data" : ${error}`),
  ],
  CNI_ERRORS: [(error) => sandbox(`failed to setup network for sandbox "3f9a": ${error}`)],
  RUNTIME_ERRORS: [(error) => sandbox(`runc create failed: ${error}`)],
  WEBHOOK_ERRORS: [
    (error) =>
      `Error from server (InternalError): failed calling webhook "policy.example.org": Post "https://policy.shop.svc:443/check?timeout=10s": ${error}`,
  ],
  TEMPLATE_ERRORS: [(error) => `Error: template: web/templates/web.yaml:8:2: ${error}`],
  HELM_ERRORS: [(error) => `$ helm upgrade web ./chart\nError: UPGRADE FAILED: ${error}`],
  MANIFEST_ERRORS: [(error) => `Error from server (Invalid): ${error}`],
  YAML_ERRORS: [
    (error) => `error: error parsing web.yaml: error converting YAML to JSON: yaml: line 9: ${error}`,
  ],
  KUBECTL_ERRORS: [(error) => `$ kubectl get pods\nerror: ${error}`],
  KNOWN_TAINTS: [
    (taint) =>
      event('FailedScheduling', `0/1 nodes are available: 1 node(s) had untolerated taint {${taint}}.`),
  ],
  CLAIM_ERRORS: [(error) => event('FailedBinding', error)],
  PROVISIONER_ERRORS: [(error) => event('ProvisioningFailed', error)],
  OTHER_EVENTS: [(said) => event(said.split(': ')[0], said.slice(said.indexOf(' ') + 1))],
  PROBE_COMMAND_ERRORS: [(error) => event('Unhealthy', `Readiness probe failed: ${error}`)],
  KUBELET_REFUSALS: [(error) => event('UnexpectedAdmissionError', error)],
  ROUTINE_WARNINGS: [(warning) => [`WARN ${warning}`, 'INFO a', 'INFO b', 'INFO c'].join('\n')],
  NO_LOG_ERRORS: [(error) => error],
};

function wordsFor(text) {
  const { summary, advice } = explain(text);
  return `${summary} ${advice}`;
}

const tables = [];
for (const file of readdirSync('src/rules/meanings')) {
  const exported = await import(`../../../src/rules/meanings/${file.replace(/\.ts$/, '.js')}`);
  tables.push(...Object.entries(exported).filter(([, value]) => Array.isArray(value)));
}

describe('each example gets the words of its row', () => {
  test.each(tables)('%s', (name, rows) => {
    const missed = rows.flatMap(({ example, means }) =>
      [example]
        .flat()
        .flatMap((error) => CARRIERS[name].map((carry) => carry(error)))
        .map((text) => ({ text, words: wordsFor(text) }))
        .filter(
          ({ words }) =>
            !means.split('$1').every((part) => words.includes(part)) || / {2}| \.(?!\w)/.test(words),
        ),
    );
    expect(missed).toEqual([]);
  });
});
