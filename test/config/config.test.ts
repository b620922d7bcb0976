import { resolve } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { loadConfig, parseConfig } from '../../src/config/config.js';
import { readSettings } from '../../src/config/settings.js';
import { scratchFile } from '../support/scratch.js';

const CONFIG = `clusters:
  - name: staging
    context: staging-admin
access:
  - cluster: staging
    namespaces: ["shop-*"]
    channels: [C0123456789]
    fixes: [restart]
    fixers: [U0123456789, S0123456789]
rules: [./rules]
`;

describe('the config', () => {
  test('has defaults that keep no pastes and allow nothing', () => {
    expect(loadConfig(undefined)).toMatchObject({ clusters: [], access: [], learning: { enabled: false } });
    expect(parseConfig('a.yaml', '# nothing yet\naccess:\n')).toEqual(loadConfig(undefined));
  });

  test.each(['\r\n', '\r'])('may end its lines in %j', (end) => {
    expect(parseConfig('c.yaml', `# days${end}retention:${end}  days: 3${end}`).retention.days).toBe(3);
  });

  test('finds rules beside itself', () => {
    expect(parseConfig('/etc/podmedic/a.yaml', CONFIG).rules).toEqual([resolve('/etc/podmedic/rules')]);
  });

  test.each([
    ['CRLF and a BOM', `\ufeff${CONFIG.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${CONFIG}`, 'utf16le')],
  ])('reads the same with %s', (_name, content) => {
    expect(loadConfig(scratchFile('a.yaml', content)).access).toEqual(parseConfig('a.yaml', CONFIG).access);
  });

  test.each([
    ['a misspelt key', 'fixers:', 'fixer:', /a\.yaml:9: access\.0: .*"fixer"/],
    ['an unknown fix', '[restart]', '[reboot]', /a\.yaml:8: access\.0\.fixes\.0: .*"restart"/],
    ["a channel's name", 'C0123456789', '"#help"', /a\.yaml:7: .*channel id/],
    ['everyone as a fixer', 'U0123456789', '"*"', /a\.yaml:9: .*id of a user/],
    ['an unknown cluster', 'cluster: staging', 'cluster: prod', /a\.yaml:5: .*not in `clusters`/],
    ['a cluster with no way in', '    context: staging-admin\n', '', /a\.yaml:2: .*inCluster/],
    ['a key given twice', 'rules:', 'access: []\nrules:', /a\.yaml:10: .*unique/],
    ['a tab', '    fixes', '\tfixes', /a\.yaml:8: /],
    ['a flag that is no boolean', 'rules:', '    secondApprover: maybe\nrules:', /a\.yaml:10: .*boolean/],
  ])('with %s is refused, by line', (_name, from, to, message) => {
    expect(() => parseConfig('a.yaml', CONFIG.replace(from, to))).toThrow(message);
  });
});

describe('the settings', () => {
  const tokens = { SLACK_BOT_TOKEN: 'xoxb-1\n', SLACK_APP_TOKEN: 'xapp-1' };

  test('need two tokens, and take blanks for unset', () => {
    const settings = readSettings({ ...tokens, REDIS_URL: '', PORT: ' ' });
    expect(settings).toMatchObject({
      botToken: 'xoxb-1',
      redisUrl: undefined,
      port: undefined,
      configPath: undefined,
    });
  });

  test('give HTTP mode a port, and a worker needs no app token', () => {
    expect(readSettings({ SLACK_BOT_TOKEN: 'xoxb-1', SLACK_SIGNING_SECRET: 's' }).port).toBe(3000);
    expect(readSettings({ SLACK_BOT_TOKEN: 'xoxb-1', REDIS_URL: 'rediss://127.0.0.1' }, 'worker').role).toBe(
      'worker',
    );
  });
});
