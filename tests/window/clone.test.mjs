import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { openWindow } from './steps.mjs';
import { agentRepository, git, scratch } from './workspace.mjs';

const LOGIN = 'reviewer:TOKEN-1234';

/** Serves one repository over https on loopback, to a caller who logs in. It answers no fetch before `released`. */
async function gitHost(t, folder, released) {
  const keys = scratch();
  const [key, cert] = [join(keys, 'key.pem'), join(keys, 'cert.pem')];
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });

  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (request, response) => {
    const input = await buffer(request);
    if (request.headers.authorization !== `Basic ${btoa(LOGIN)}`)
      return response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end();
    const isListing = request.method === 'GET';
    if (!isListing) await released;
    const { stdout } = spawnSync(
      'git',
      ['upload-pack', '--stateless-rpc', ...(isListing ? ['--advertise-refs'] : []), folder],
      { input },
    );
    response.writeHead(200, {
      'Content-Type': `application/x-git-upload-pack-${isListing ? 'advertisement' : 'result'}`,
    });
    response.end(Buffer.concat([Buffer.from(isListing ? '001e# service=git-upload-pack\n0000' : ''), stdout]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { host: `127.0.0.1:${server.address().port}`, env: { SSL_CERT_FILE: cert, no_proxy: '127.0.0.1' } };
}

test('an https address is cloned and later fetched, and its token is kept nowhere', async (t) => {
  const [home, { folder }] = [scratch(), agentRepository()];
  git(folder, 'tag', 'v0.1.0');
  let release;
  const { host, env } = await gitHost(t, folder, new Promise((resolve) => (release = resolve)));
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
