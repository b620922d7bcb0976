import { expect, test } from '@jest/globals';
import { explain } from '../../support/corpus.js';

const at = (level, message, second = 0) => `2026-03-02T10:00:0${second}Z ${level} ${message}`;
const fatal = (message) => at('FATAL', message);
const thrice = (level, message) => [1, 2, 3].map((second) => at(level, message, second)).join('\n');
const SPRING = "Error starting ApplicationContext. To display the report re-run with 'debug' enabled.";
const HELM_TRACE = 'UPGRADE FAILED\nmain.newUpgradeCmd.func2\n\thelm.sh/helm/v3/cmd/helm/upgrade.go:229';
const CRASHING =
  'NAME    READY   STATUS             RESTARTS   AGE\nweb-0   0/1     CrashLoopBackOff   4          3m';

function check(cause, text, wording) {
  const { title, summary, advice, commands, ...diagnosis } = explain(text);
  expect([diagnosis.cause, [title, summary, advice, ...commands].join(' ')]).toEqual([
    cause,
    expect.stringMatching(wording),
  ]);
}

test.each([
  ['client.helm-release', HELM_TRACE, /starts with `Error:`/],
  [
    'client.helm-release',
    `client.go:700: [debug] shop-seed: Jobs active: 1, jobs failed: 2, jobs succeeded: 0\nhelm.go:84: [debug] pre-upgrade hooks failed: timed out waiting for the condition\n${HELM_TRACE}\nmake: *** [Makefile:12: ship] Error 1`,
    /logs job\/shop-seed/,
  ],
  [
    'client.helm-release',
    'Helm upgrade failed for release shop/web: cannot patch "web" with kind Service:',
    /change to `web`/,
  ],
  [
    'unknown',
    'client.go:142: [debug] creating 4 resource(s)\nclient.go:393: [debug] checking 4 resources for changes',
    /Helm's own output/,
  ],
  [
    'unknown',
    'Error from server (InternalError): Internal error occurred: the ledger is out of step',
    /your command's own error/,
  ],
  [
    'unknown',
    'error: unable to upgrade connection: error dialing backend: dial tcp 10.0.0.4:8443: i/o timeout',
    /the node \(port 8443\)/,
  ],
  [
    'crash.unknown',
    `Every 2.0s: kubectl get pods    laptop: Mon Mar  2 10:00:00 2026\n\n${CRASHING}`,
    /should be in its log/,
  ],
  ['unknown', thrice('INFO', 'waiting for pod web-0, which is Pending'), /waits for a pod/],
  [
    'none',
    `${at('INFO', 'loading 3 routes')}\n${at('WARN', 'Failed to start the sandbox of job 7', 1)}`,
    /warns: `Failed to start/,
  ],
])("a tool's own output is no app's error: %s, %s", check);

test.each([
  [
    `${at('ERROR', 'the poller went away without a word')}\nTraceback (most recent call last):\n  File "/app/run.py", line 3, in <module>\n    main()`,
    /traceback that is cut off/,
  ],
  [
    `${at('ERROR', 'Panic backtrace:')}\n   0: shop::hook\n   1: std::panicking::rust_panic_with_hook`,
    /only the backtrace/,
  ],
  [`${SPRING}\n${at('ERROR', 'Application run failed')}`, /last `Caused by`/],
  [
    `${SPRING}\n${at('ERROR', 'Application run failed')}\ncom.shop.LedgerException: the ledger is out of step`,
    /fails with `LedgerException/,
  ],
  ["0042_add_orders.rb\n    from /app/config/boot.rb:4:in `<main>'", /only the end of its message/],
  [fatal('failed to start the ledger: books out of step'), /step of its start-up/],
  [fatal('ledger: books out of step during shutdown'), /as it was stopping/],
  [thrice('ERROR', 'ledger: books out of step'), /process lives on/],
  [thrice('ERROR', 'ledger: books out of step, retrying'), /tries again by itself/],
  [fatal("ledger: the option 'book.mode' clashes with the shard layout"), /names the setting `book.mode`/],
])('an error with no signature is read by its structure: %s', (text, wording) => {
  check('app.exception', text, wording);
});

test('one failed request does not show that the app fails', () => {
  check('unknown', at('ERROR', 'GET /orders: ledger: books out of step'), /one request, `GET \/orders`/);
});

test.each([
  ['app.dns', 'the address orders:5432 is not resolvable', /look up `orders`/],
  ['app.dns', 'listen tcp: lookup fd12 on 10.96.0.10:53: no such host', /IPv6 address/],
  [
    'app.permission',
    'the folder /srv/state could not be created',
    /cannot create `\/srv\/state`, and gives no reason/,
  ],
  ['app.permission', 'stat .: permission denied', /working directory/],
  ['app.config', 'invalid mode fast: expects sync or async', /sync or async/],
  ['app.dependency-auth', 'authenticating with the hub: account not found', /does not know that identity/],
  [
    'app.dependency-unreachable',
    'error talking to the hub hub_server=hub.example.org',
    /`hub.example.org`.*`error talking to the hub/,
  ],
  ['app.dependency-unreachable', "{nodedown,'mq@mq-1.mq.shop.svc'}", /tried `mq-1.mq.shop.svc`/],
  ['app.api-unreachable', "Couldn't connect to the Kubernetes master", /`Couldn't connect to the/],
  [
    'app.api-unreachable',
    'failed to list *v1.Book: the server is currently unable to handle the request (get books.ledger.example.org)',
    /`ledger.example.org` is an aggregated/,
  ],
  ['app.crd-missing', 'no matches for shop.example.org/, Kind=Ledger', /serve `Ledger`/],
])('%s, in plain words: %s', (cause, message, wording) => {
  check(cause, fatal(message), wording);
});

test.each([
  ['Status:       Running', /nothing here shows whether it is Ready/],
  ['Status:       Pending\nConditions:\n  Type           Status\n  PodScheduled   False', /no node yet/],
])('a description that is cut short says only what it shows: %s', (fields, wording) => {
  check(
    'unknown',
    `Name:         web-0\nNamespace:    shop\nPriority:     0\nNode:         <none>\n${fields}`,
    wording,
  );
});

test("a network plugin's failure is quoted from its set-up, not from the clean-up after it", () => {
  check(
    'sandbox.cni',
    'Warning  FailedCreatePodSandBox  1m  kubelet  Failed to create pod sandbox: networkPlugin cni failed to set up pod "web-0_shop" network: the uplink has no free lane for this pod, failed to clean up sandbox container "3f9a": there is no cached result for this pod',
    /`the uplink has no free lane for this pod`/,
  );
});
