import { readFileSync } from 'node:fs';
import { applyManifest } from '../support/lab.js';

/** Applies deploy/broken-pods.yaml in the lab, whose sample image is a BusyBox too. */
export function applyBrokenPods(namespace) {
  const manifest = readFileSync('deploy/broken-pods.yaml', 'utf8');
  return applyManifest(
    manifest
      .replaceAll('podmedic-demo', namespace)
      .replaceAll(/busybox:\S+/g, 'registry.lab.test/shop/app:1.4.2'),
  );
}
