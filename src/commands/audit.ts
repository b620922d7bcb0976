import { once } from 'node:events';
import { auditLines } from '../cli/audit-lines.js';
import { loadEnvironment, readStoreSettings } from '../config/settings.js';
import { auditTrail } from '../service/audit.js';
import { openLogs } from '../store/open-store.js';

export async function audit({ json = false }): Promise<void> {
  const logs = await openLogs(readStoreSettings(loadEnvironment()));
  try {
    for await (const entry of auditTrail(logs)) {
      const text = json ? JSON.stringify(entry) : auditLines(entry);
      if (!process.stdout.write(`${text}\n`)) await once(process.stdout, 'drain');
    }
  } finally {
    await logs.close();
  }
}
