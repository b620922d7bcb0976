import { anyOf } from '../patterns.js';

/** The parts of a stack trace, in Java, .NET, Node, Python, Go, Ruby, PHP, Rust and Erlang. */

const FRAME = anyOf(
  /^at (?:async |new )?[\w$<>./@[\\-]{1,400}(?:[(:`[]| [([]|$)|^\.\.\. \d+ (?:more|common|lines)|^--- End of /,
  /^at$|^[\w$./]{1,300}\(\w+\.(?:java|kt|scala):\d+\)/,
  /^File "[^"]{1,300}", line \d|^[\^~]{1,200}$|^\[Previous line repeated|^<frozen /,
  /^\S{1,300}\.(?:go|s):\d+(?: \+0x\w+.{0,80})?$|^goroutine \d+ .{0,80}\[|^created by \S+(?: in goroutine \d+)?$/,
  /^[\w./*()@%[\]·-]{1,300}\((?:0x|\{|\.\.\.|\)$)|^(?:main|runtime|[\w.-]{1,60}\.(?:io|com|org|in)\/[\w./-]{1,200})\.[\w.*()[\]]{1,200}$/,
  /^(?:from )?\S{1,300}:\d+:in [`'][^']{1,200}'$|^#\d+ +(?:\/|\{main\}|0x|\[internal)|^[Ss]tack ?(?:back)?trace:$/,
  /^\d{1,3}: +(?:0x[\da-f]+ |<?\w+::|<unknown>)|^note: run with `RUST_BACKTRACE|^\([a-z_]+(?: [\d.]+)?\) \S+\.(?:exs?|erl):\d/,
);
const TYPE = /(?:[\w$]{1,60}(?:\.|::|\\)){0,14}(?:[A-Z][\w$]{0,80})?(?:Exception|Error|Fault|Throwable)/
  .source;
const EXCEPTION = anyOf(
  new RegExp(String.raw`^\[?(?!Error$)${TYPE}(?: \[\w+\]| \(\w+\))?(?::|$)`),
  /^Exception in thread |^\S{1,300}:\d+:in [`'][^']{1,200}': |\([A-Z][\w:]{1,80}(?:Error|Exception)\)$/,
);
const CAUSE =
  /^(?:Caused by\b|---> |--> (?=\S{1,200}(?:Exception|Error)\b)|\[cause\]: |Suppressed: |\[signal SIG|Previous: |Next \S+Exception)/;
const PYTHON_CHAIN = /^(?:During handling of the above exception|The above exception was the direct cause)/;
const LIBRARY = anyOf(
  /site-packages|dist-packages|\/lib\/python|<frozen|node_modules|node:|(?:^|[ (]|go\/src\/)internal\/|\/gems\/|\/vendor\/|\/pkg\/mod\//,
  /\/src\/(?:runtime|net|reflect|sync)\/|^runtime\/|^at (?:javax?|jdk|sun|scala|kotlin|System|Microsoft|org\.(?:springframework|apache))\./,
  /^at (?:jakarta|reactor|io\.(?:netty|grpc|vertx)|com\.(?:fasterxml|google|mysql|sun|zaxxer)|org\.(?:eclipse|hibernate|jboss|postgresql))\./,
);

export function isStackFrame(text: string): boolean {
  return FRAME.test(text);
}

/** A line that starts with the type of an exception, as `java.io.IOException: ...` does. */
export function isExceptionLine(text: string): boolean {
  return EXCEPTION.test(text);
}

/** A line that gives the reason for the exception above it. */
export function isCauseLine(text: string): boolean {
  return CAUSE.test(text);
}

export function opensTraceback(text: string): boolean {
  return text.endsWith('Traceback (most recent call last):');
}

export function chainsTracebacks(text: string): boolean {
  return PYTHON_CHAIN.test(text);
}

/** The file and line of a frame in the app's own code. */
export function placeOf(frame: string): string | undefined {
  if (LIBRARY.test(frame)) return undefined;
  const [, file, line] =
    /^File "([^"]+)", line (\d+)/.exec(frame) ??
    /(?:^|[\s(])([\w./@-]{1,300}\.[a-z]{1,5})(?::(?:line )?|(?<=php)\()(\d+)/.exec(frame) ??
    [];
  return file && `${file}:${line ?? ''}`;
}
