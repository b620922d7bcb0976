// The second half of `npm run build`: tsc has compiled each module, and this makes the bundles.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** The client does not declare that its modules have no side effects, so all its API classes would be kept. */
const treeShakeKubernetesClient = {
  name: 'tree-shake-kubernetes-client',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, async ({ path, importer, kind, resolveDir }) => {
      if (!/@kubernetes[\\/]client-node[\\/]dist/.test(importer)) return undefined;
      return { ...(await bundler.resolve(path, { kind, resolveDir })), sideEffects: false };
    });
  },
};

const common = { bundle: true, format: 'esm', platform: 'node', logLevel: 'warning' };
const program = {
  ...common,
  outdir: 'dist',
  outbase: 'src',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  // Names and short lines are kept, for the stack traces in the log.
  minifyWhitespace: true,
  lineLimit: 300,
  // A bundled CommonJS package still calls `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);",
  },
};

// Loading one module at a time would be most of the time that `inspect` takes, and a fifth of the bot's memory.
rmSync('dist/chunks', { recursive: true, force: true });
await build({
  ...program,
  entryPoints: ['src/main.ts'],
  // PGlite reads files that lie beside its code.
  external: ['@electric-sql/pglite', '../demo/block-kit-renderer.js', './commands/explain.js'],
  plugins: [treeShakeKubernetesClient],
});

// These start often. Each would have to find and load many more chunks if it shared them with the other commands.
await build({ ...program, entryPoints: ['src/commands/explain.ts'], minify: true });
await build({ ...program, entryPoints: ['src/service/input/worker.ts'] });

// esbuild leaves the few non-ASCII letters of regular expressions, and V8 then parses the whole file a third slower.
const EXPLAIN = 'dist/commands/explain.js';
const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
writeFileSync(EXPLAIN, readFileSync(EXPLAIN, 'utf8').replace(/[\u0080-\uffff]/g, escaped));

// This keeps React out of the production dependencies.
await build({
  ...common,
  entryPoints: {
    'block-kit-renderer': 'src/demo/block-kit-renderer.ts',
    'block-kit': 'slack-blocks-to-jsx/dist/style.css',
  },
  outdir: 'dist/demo',
  minify: true,
  define: { 'process.env.NODE_ENV': '"production"' },
});
