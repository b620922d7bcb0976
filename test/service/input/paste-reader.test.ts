import { expect, test } from '@jest/globals';
import { createPasteReader } from '../../../src/service/input/paste-reader.js';
import { ReaderThread } from '../../../src/service/reader-thread.js';

const request = (content) => ({ pastes: [{ name: 'message', content, user: 'U1', ts: '1.0', own: true }] });
const REQUESTS = [
  'FATAL listen tcp :8080: bind: address already in use',
  '0/3 nodes are available: 3 Insufficient memory.',
  'hello',
].map(request);
const causesOf = async (reads) => (await Promise.all(reads)).map(({ diagnosis }) => diagnosis?.cause);
const CAUSES = ['app.port-in-use', 'schedule.resources', undefined];

test('a thread gives each request its own answer', async () => {
  const thread = new ReaderThread([]);
  expect(await causesOf(REQUESTS.map((one) => thread.read(one)))).toEqual(CAUSES);
  thread.end();
});

test('an overloaded reader answers as an idle one does', async () => {
  const [idle, overloaded] = [false, true].map((isOverloaded) => createPasteReader([], () => isOverloaded));
  const answers = (reader) => Promise.all(REQUESTS.map((one) => reader.read(one))).then(JSON.stringify);
  expect(await answers(overloaded)).toEqual(await answers(idle));
  for (const reader of [idle, overloaded]) reader.close();
});

test('what waits for a thread that ends is still answered', async () => {
  const reader = createPasteReader([], () => true);
  const reads = REQUESTS.map((one) => reader.read(one));
  reader.close();
  expect(await causesOf(reads)).toEqual(CAUSES);
});
