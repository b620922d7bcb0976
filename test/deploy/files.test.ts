import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { loadConfig } from '../../src/config/config.js';
import { settingProblems } from '../../src/config/settings.js';
import { describeWith, onPath } from '../support/needs.js';

test('the example config is valid', () => {
  expect(loadConfig('deploy/config.example.yaml').clusters.map(({ name }) => name)).toEqual([
    'staging',
    'production',
  ]);
});

test('the Dockerfile copies only what exists and what its ignore file lets through', () => {
  const allowed = readFileSync('deploy/Dockerfile.dockerignore', 'utf8').match(/(?<=^!).+/gm);
  const copies = readFileSync('deploy/Dockerfile', 'utf8').match(/(?<=^COPY )(?!--from).+/gm);
  const sources = copies.flatMap((line) => line.split(' ').slice(0, -1));
  expect(sources).toContain('src');
  expect(sources.filter((path) => !existsSync(path) || !allowed.includes(path.split('/')[0]))).toEqual([]);
});

describeWith('docker-compose', onPath('docker-compose'))('the Compose file', () => {
  test('gives the bot all its settings from two tokens', () => {
    const root = mkdtempSync(join(tmpdir(), 'podmedic-compose-'));
    try {
      const file = join(root, 'deploy/compose.yaml');
      cpSync('deploy/compose.yaml', file);
      writeFileSync(join(root, '.env'), 'SLACK_BOT_TOKEN=xoxb-1\nSLACK_APP_TOKEN=xapp-1\n');
      const { services } = JSON.parse(
        execFileSync('docker-compose', ['-f', file, 'config', '--format', 'json']),
      );
      expect(settingProblems(services.podmedic.environment, 'gateway')).toEqual([]);
      expect(services.podmedic.build).toEqual({ context: root, dockerfile: 'deploy/Dockerfile' });
      expect(services).toHaveProperty(new URL(services.podmedic.environment.REDIS_URL).hostname);
    } finally {
      rmSync(root, { recursive: true });
    }
  });
});
