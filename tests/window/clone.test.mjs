import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gitHost } from './git-host.mjs';
import { openWindow } from './steps.mjs';
import { agentRepository, git, scratch } from './workspace.mjs';

const LOGIN = 'reviewer:TOKEN-1234';

test('an https address is cloned and later fetched, and its token is kept nowhere', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository()];
  git(folder, 'tag', 'v0.1.0');
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { host, env } = await gitHost(t, folder, { login: LOGIN, released });
  const window = await openWindow(t, home, [], { env });

  await window.fill('#target', `https://${host}/team/errand\n`);
  await window.find('[role=alert]', 'or the repository private');
  await window.fill('#target', `https://${LOGIN}@${host}/team/errand.git\n`);
  await window.find('button', 'Cancel');
  release();
  await window.click('[role=option]', 'v0.1.0');
  assert.equal(await window.text('#url'), `https://${host}/team/errand`);
  await window.button('Start the audit');
  await window.find('#code', 'Errand is a small');

  git(folder, 'commit', '-q', '--allow-empty', '-m', 'A later commit');
  await window.press('Ctrl+l');
  await window.fill('#target', `https://${LOGIN}@${host}/team/errand\n`);
  await window.find('.resolved', 'A later commit');

  await window.close();
  const stored = readdirSync(home, { recursive: true }).filter((path) => statSync(join(home, path)).isFile());
  assert.deepEqual(
    stored.filter((path) => readFileSync(join(home, path)).includes('TOKEN-1234')),
    [],
  );
});
