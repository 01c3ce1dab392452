import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from './driver.mjs';
import { exportAs, openFile, openWindow, saved, sign } from './steps.mjs';
import { agentRepository, git, sampleReport, scratch } from './workspace.mjs';

function contents(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path), 'base64')]));
}

test('markup stays text, nothing is fetched, and the repository is unchanged by all three jobs', async (t) => {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), response.end())).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  t.after(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  const markup = `<img src=${address}/img onerror=window.ran=1><script>window.ran=1</script>`;

  const { folder, commit } = agentRepository({
    '<img src=x onerror=window.ran=1>.py': `x = "a\u202eb ${markup}"\n`,
  });
  git(folder, 'commit', '-q', '--allow-empty', '-m', markup);
  const before = contents(folder);
  const card = join(scratch(), 'card.md');
  const prose = `${markup} ![x](${address}/md) [run](javascript:window.ran=1) [file](file:///tmp) [web](${address}/web)`;
  writeFileSync(card, sampleReport(commit).replace('Errand runs', prose).replaceAll('Commands run', markup));

  // The system's browser is this script.
  const bin = scratch();
  writeFileSync(join(bin, 'xdg-open'), `#!/bin/sh\necho "$1" >> ${bin}/opened\n`, { mode: 0o755 });
  const window = await openWindow(t, scratch(), [card, '--repo', folder], {
    env: { PATH: `${bin}:${process.env.PATH}` },
  });
  await window.find('#claim-title');
  await window.press('y');
  await sign(window);
  await window.click('.cell', 'C1 S');
  await openFile(window, '<img:1');
  await window.find('#code', markup);
  await window.find('#code .hidden', 'U+202E');
  await window.press('e');
  await window.find('[data-evidence]', '‹U+202E›');

  await window.tab('Preview');
  await window.find('article', markup);
  assert.deepEqual(
    await window.run(() =>
      [...document.querySelectorAll('article [role=link]')]
        .map(({ title }) => title)
        .filter((url) => !url.startsWith('https://github.com/')),
    ),
    [`${address}/web`],
  );
  await window.click('article [role=link]', 'web');
  await assert.rejects(window.invoke('open_link', { url: 'file:///tmp' }));
  const page = (await exportAs(window, 'Page')).text;
  assert.doesNotMatch(page, /<img|<script|href="(?!https?:|#)/);

  await window.button('Re-audit');
  await window.find('dialog', '<script>');
  await window.button('Start the re-audit');
  await window.find('#step-title');

  assert.equal(await window.run(() => window.ran ?? null), null);
  assert.equal(await window.run(() => document.querySelectorAll('body img, body script:not([src]), iframe').length), 0);
  assert.deepEqual(requests, []);
  assert.equal(readFileSync(join(bin, 'opened'), 'utf8'), `${address}/web\n`);
  assert.deepEqual(contents(folder), before);
});

test('long, minified, binary and oddly encoded files open, and only the lines in view are drawn', async (t) => {
  const { folder } = agentRepository({
    'long.py': Array.from({ length: 50_000 }, (_, index) => `value_${index + 1} = ${index}\n`).join(''),
    'minified.js': 'var a=1;'.repeat(130_000),
    'picture.png': Buffer.from([0x89, 0x50, 0, 0]),
    'wide.txt': Buffer.from('\ufeffcafé\n', 'utf16le'),
  });
  const window = await openWindow(t, scratch(), [folder]);
  await openFile(window, 'long.py:49990');
  await window.find('.cm-line.selected', 'value_49990');
  assert.ok((await window.run(() => document.querySelectorAll('.cm-line').length)) < 200);
  await openFile(window, 'minified.js');
  await window.find('#code', 'var a=1;var');
  await openFile(window, 'picture.png');
  await window.find('.empty', 'is a binary file');
  await openFile(window, 'wide.txt');
  await window.find('#code', 'café');
  await window.find('.badge', 'UTF-16');
});

test('a commit of 300,000 files can be read and rated at once', async (t) => {
  const { folder } = agentRepository();
  const treeOf = (count, entry) => {
    const input = Array.from({ length: count }, (_, index) => `${entry}\tn${index}.py\n`).join('');
    return execFileSync('git', ['mktree'], { cwd: folder, input, encoding: 'utf8' }).trim();
  };
  const files = treeOf(1000, `100644 blob ${git(folder, 'rev-parse', 'HEAD:errand/tools/web.py')}`);
  const commit = git(folder, 'commit-tree', '-m', 'Many files', treeOf(300, `040000 tree ${files}`));
  const window = await openWindow(t, scratch(), [folder, '--commit', commit]);
  await window.click('[aria-label=Files] [role=option]', 'n0.py');
  await window.click('[aria-label=Files] [role=option]', 'n1.py');
  await window.find('#code', 'fetch_page');
  await window.press('2');
  await window.find('[data-criterion=C1] .score', '0.15');
});

test('a damaged store is reported and left untouched', async (t) => {
  const home = join(scratch(), 'home');
  mkdirSync(home);
  writeFileSync(join(home, 'audits.sqlite'), 'not a database, but somebody’s work'.repeat(50));
  const before = readFileSync(join(home, 'audits.sqlite'));
  const window = await openWindow(t, home);
  await window.find('[role=alert]', 'is damaged');
  assert.deepEqual(readFileSync(join(home, 'audits.sqlite')), before);
});

test('an edit that cannot be saved is shown, kept, and saved on another try', async (t) => {
  const home = scratch();
  const window = await openWindow(t, home, [agentRepository().folder]);
  await window.find('#suggestions');
  // SQLite cannot write while a folder stands where its journal belongs.
  const journal = join(home, 'audits.sqlite-journal');
  await until('a moment between two saves', () => (mkdirSync(journal), true));
  await window.press('3');
  await window.find('[role=alert]', 'Not saved');
  await window.find('.cell', 'C1 S: L3');
  rmdirSync(journal);
  await window.button('Try again');
  await saved(window);
  assert.equal((await window.invoke('view', { id: 1 })).scores.rated, 1);
});
