// Scratch folders, repositories and the binary, for the window tests.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), '../..');
export const BINARY =
  process.env.RUBRICATOR_BINARY ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug/rubricator');
export const SAMPLE = join(ROOT, 'src-tauri/core/sample');

const SCRATCH = mkdtempSync(join(tmpdir(), 'rubricator-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

export function scratch() {
  return mkdtempSync(join(SCRATCH, 'folder-'));
}

/** With a fixed time and none of the user's settings, so that commit ids are the same everywhere. */
export function git(folder, ...args) {
  const date = '2026-01-02T03:04:05Z';
  const env = {
    ...process.env,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_DATE: date,
  };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
  return execFileSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8' }).trim();
}

/** A clone of the sample agent's first release, with any other files. */
export function agentRepository(files = {}) {
  const folder = join(scratch(), 'errand');
  cpSync(join(SAMPLE, 'v0.1.0'), folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'remote', 'add', 'origin', 'git@github.com:example/errand.git');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '-m', 'First release');
  return { folder, commit: git(folder, 'rev-parse', 'HEAD') };
}

export function rubricator(home, ...args) {
  return execFileSync(BINARY, args, {
    env: { ...process.env, RUBRICATOR_HOME: home },
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** The sample's audit as a published report of `agentRepository()`. */
export function sampleReport(commit, binary = BINARY) {
  const folder = scratch();
  const card = JSON.parse(readFileSync(join(SAMPLE, 'scorecard.json'), 'utf8'));
  writeFileSync(
    join(folder, 'card.json'),
    JSON.stringify({ ...card, repo_url: 'https://github.com/example/errand', pinned_commit: commit }),
  );
  return execFileSync(binary, ['export', join(folder, 'card.json'), '--to', 'md'], { encoding: 'utf8' });
}
