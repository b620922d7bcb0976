import type { Container, ContainerState, Evidence, Fact, Subject } from './model.js';
import type { Prompt } from './kubectl/command-line.js';
import type { ObjectInventory } from './objects/inventory.js';
import { InputError, type Quote } from './source.js';

export type SubjectKey = Pick<Subject, 'kind' | 'namespace' | 'name'>;

const MAX_SUBJECTS = 50_000;
const MAX_FACTS = 200_000;
const MAX_FACT_LENGTH = 6000;

/** Gathers what the readers find, by the object that it is about. */
export class Collector {
  readonly subjects: Subject[] = [];
  readonly gaps = new Set<string>();
  readonly inventory: ObjectInventory = { sightings: [], reads: [] };
  readonly troubledRows: Evidence['troubledRows'] = [];
  recognised = false;
  applied?: Evidence['applied'];
  /** The command whose output is being read. */
  prompt?: Prompt;
  /** Where the last command that changed the cluster stands. */
  changedAt?: number;
  /** When live objects were read, as the API writes times. */
  now?: string;
  private readonly byName = new Map<string, Subject[]>();
  private order = 0;
  private facts = 0;

  /** The subject of that name. What names nothing goes to one nameless subject. */
  subject({ kind = 'Pod', name, namespace }: SubjectKey = {}): Subject {
    const key = `${kind}/${name ?? ''}`;
    const namesakes = this.byName.get(key) ?? [];
    const wanted = namespace ?? this.prompt?.namespace;
    // Among live objects, a command line is only something that a pod has logged.
    const context = this.now ? undefined : this.prompt?.context;
    const agrees = (known?: string, said?: string): boolean => !said || (known ?? said) === said;
    let subject = namesakes.find(
      (other) => !name || (agrees(other.namespace, wanted) && agrees(other.context, context)),
    );
    if (!subject) {
      if (this.subjects.length >= MAX_SUBJECTS || namesakes.length >= 2000) throw tooMuch();
      subject = {
        kind,
        name,
        context,
        labels: {},
        claims: [],
        containers: [],
        detailed: false,
        details: {},
        facts: [],
      };
      this.subjects.push(subject);
      this.byName.set(key, namesakes);
      namesakes.push(subject);
    }
    subject.namespace ??= wanted;
    return subject;
  }

  /** From here on, that name is another object's. */
  namesakeOf(subject: Subject): Subject {
    const namesakes = this.byName.get(`${subject.kind ?? 'Pod'}/${subject.name ?? ''}`) ?? [];
    namesakes.splice(namesakes.indexOf(subject), 1);
    return this.subject(subject);
  }

  /** The subject that the last command named. */
  prompted(): Subject {
    const { kind, name, verb = '' } = this.prompt ?? {};
    return kind && name && /^(?:logs|describe|get)$/.test(verb)
      ? this.subject({ kind, name })
      : this.subject();
  }

  nextOrder(): number {
    return ++this.order;
  }

  add(subject: Subject, fact: Omit<Fact, 'order' | 'count'> & Partial<Fact>): Fact {
    if (++this.facts > MAX_FACTS) throw tooMuch();
    const added = { order: this.nextOrder(), count: 1, ...fact, text: matchable(fact.text) };
    subject.facts.push(added);
    if (fact.kind !== 'log' && fact.kind !== 'chat') this.recognised = true;
    return added;
  }

  addState(
    subject: Subject,
    container: Container,
    which: 'state' | 'last-state',
    state: ContainerState & { message?: string },
    quotes: Fact['quotes'],
  ): void {
    container[which === 'state' ? 'state' : 'lastState'] = state;
    const { phase, reason, exitCode, message } = state;
    const text = [phase, reason, exitCode === undefined ? '' : `exit code ${exitCode}`, message];
    this.add(subject, {
      kind: which,
      text: text.filter(Boolean).join(': '),
      quotes,
      container: container.name || undefined,
      reason,
      exitCode,
    });
  }

  /** A later look that finds the subject well turns what earlier looks found into history. */
  setReady(subject: Subject, ready: boolean, quote: Quote, lookStarted: number): void {
    if (ready && subject.ready === false) {
      for (const fact of subject.facts)
        if (fact.kind === 'state' && fact.order < lookStarted) fact.kind = 'last-state';
    }
    subject.ready = ready;
    subject.readyQuote = quote;
    this.recognised = true;
  }
}

/** CRI-O adds what its mirrors and its artifact store said. Only the registry's own answer counts. */
const SIDE_ERRORS = /\(Mirrors also failed: .{1,2000}\]\): |; artifact err: .*/;

/** Errors arrive quoted inside one another, to any depth. Rules see them as first written. */
function matchable(text: string): string {
  const ends =
    text.length > MAX_FACT_LENGTH
      ? `${text.slice(0, MAX_FACT_LENGTH / 2)} ${text.slice(-MAX_FACT_LENGTH / 2)}`
      : text;
  return ends
    .replace(/\\{1,8}(?:"|u0022)/g, '"')
    .replace(/\\{1,4}[nt]/g, ' ')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(SIDE_ERRORS, '');
}

function tooMuch(): InputError {
  return new InputError(
    'The input lists too many objects or events. Send those of one namespace or workload.',
  );
}
