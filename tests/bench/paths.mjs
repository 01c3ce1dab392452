import { resolve } from 'node:path';
import { ROOT } from '../window/workspace.mjs';

export const RELEASE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'release');
