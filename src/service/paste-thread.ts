import { parentPort, workerData } from 'node:worker_threads';
import { compileRules, type RuleFile } from './paste-reader.js';
import { readPastes, type PasteRequest } from './read-pastes.js';

const { request, ruleFiles } = workerData as { request: PasteRequest; ruleFiles: RuleFile[] };
parentPort?.postMessage(readPastes(request, compileRules(ruleFiles)));
