// The server draws the page. This swaps in the parts that changed, and reports what the visitor does.
/* global document, EventSource, FileReader */

const MODE_LABELS = { reply: 'Replying in the thread', edit: 'Editing', forward: 'Forwarding to #k8s-help' };
const MENTION = '@podmedic ';

const part = (id) => document.getElementById(id);
const viewer = { user: 'U0EXAMPLE01', channel: 'C0EXAMPLE01' };
const drawn = {};
let mode = { act: 'say' };
let screens;
let linkedMessage;

function draw(screen) {
  const known = new Set([...part('feed').querySelectorAll('.message')].map(({ id }) => id));
  for (const [id, markup] of Object.entries(screen)) {
    if (drawn[id] !== markup) part(id).innerHTML = drawn[id] = markup;
  }
  if (!screen.modal) part('modal').close();
  else if (!part('modal').open) part('modal').showModal();

  const added = [...part('feed').querySelectorAll('.message')].filter(({ id }) => !known.has(id));
  const newest = added.sort((a, b) => a.id.localeCompare(b.id)).at(-1);
  (part(linkedMessage) ?? newest)?.scrollIntoView({ block: 'nearest' });
  linkedMessage = undefined;
}

function go(changes) {
  const inDirectMessage = Object.assign(viewer, changes).channel.startsWith('D');
  if (inDirectMessage) viewer.channel = `D${viewer.user.slice(1)}`;
  part('composer').hidden = viewer.channel === 'home';
  compose({ act: 'say' });
  screens?.close();
  screens = new EventSource(`/screens?${new URLSearchParams(viewer)}`);
  screens.onopen = () => (part('problem').textContent = '');
  screens.onerror = () => (part('problem').textContent = 'The demo has stopped. Start it again and reload.');
  screens.onmessage = ({ data }) => draw(JSON.parse(data));
}

function compose(next, text = viewer.channel.startsWith('D') ? '' : MENTION) {
  mode = next;
  part('mode').hidden = mode.act === 'say';
  part('mode').firstElementChild.textContent = MODE_LABELS[mode.act];
  part('text').value = text;
  part('files').value = '';
  showAttached();
  if (mode.act !== 'say') part('text').focus();
}

function showAttached() {
  part('attached').textContent = [...part('files').files].map(({ name }) => name).join(', ');
}

/** Gives the server's answer, or nothing after showing what went wrong. */
async function perform(act) {
  const answer = await fetch('/act', { method: 'POST', body: JSON.stringify({ ...viewer, ...act }) })
    .then((response) => response.json())
    .catch(() => ({ problem: 'That did not reach the demo. It has stopped, or the file is too large.' }));
  const problem = answer.problem ?? Object.values(answer.errors ?? {}).join(' ');
  (part('modal').querySelector('.problem') ?? part('problem')).textContent = problem;
  return problem ? undefined : answer;
}

function encode(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(',')[1] ?? '' });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function send(text) {
  const files = await Promise.all([...part('files').files].map(encode));
  if (!text.trim() && files.length === 0) return;
  const answer = await perform({
    ...mode,
    text: text.trim().replace(`${MENTION}/podmedic`, '/podmedic'),
    files,
  });
  if (answer?.channel) go({ channel: answer.channel });
  else if (answer) compose({ act: 'say' });
}

function followUp(text) {
  const target = part('feed').querySelector('.thread:last-child > .message')?.dataset.thread;
  if (mode.act !== 'reply' && target) compose({ act: 'reply', target });
  send(text);
}

function press(button) {
  const { target, thread, typed } = button.closest('[data-target]')?.dataset ?? {};
  const { act, action, key } = button.dataset;
  if (action) perform({ act: 'click', target, action });
  else if (act === 'go') go({ [key]: button.value });
  else if (act === 'example') send(button.value);
  else if (act === 'follow-up') followUp(button.value);
  else if (act === 'cancel') compose({ act: 'say' });
  else if (act === 'reply') compose({ act, target: thread });
  else if (act === 'edit') compose({ act, target }, typed);
  else if (act === 'forward') compose({ act, target }, `${MENTION}can you look at this?`);
  else if (act) perform({ act, target });
}

document.addEventListener('click', (event) => {
  const button = event.target.closest('button');
  if (button) return press(button);
  const permalink = /\/archives\/(\w+)\/(p\d+)/.exec(event.target.closest('a')?.href);
  if (!permalink) return;
  event.preventDefault();
  linkedMessage = permalink[2];
  go({ channel: permalink[1] });
});

document.addEventListener('change', ({ target: control }) => {
  if (control === part('files')) return showAttached();
  const { action } = control.dataset;
  const target = control.closest('[data-target]')?.dataset.target;
  if (action && control.value) perform({ act: 'click', target, action, selected: control.value });
});

document.addEventListener('submit', (event) => {
  event.preventDefault();
  const form = event.target;
  if (form === part('composer')) return send(part('text').value);
  const values = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  perform({ act: 'submit', target: form.dataset.target, values });
});

part('text').addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  part('composer').requestSubmit();
});

part('modal').addEventListener('cancel', () => press(part('modal').querySelector('[data-act=close]')));

document.addEventListener('dragover', (event) => event.preventDefault());
document.addEventListener('drop', (event) => {
  if (event.dataTransfer.files.length === 0) return;
  event.preventDefault();
  part('files').files = event.dataTransfer.files;
  send(part('text').value);
});

go({});
