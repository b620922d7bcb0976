import { parentPort, workerData } from 'node:worker_threads';
import { parseRuleFiles, type RuleFile } from '../../rules/custom/custom-rules.js';
import { diagnosePastes, type PasteRequest } from './diagnose-pastes.js';

const rules = parseRuleFiles(workerData as RuleFile[]);
parentPort?.on('message', (request: PasteRequest) => parentPort?.postMessage(diagnosePastes(request, rules)));
