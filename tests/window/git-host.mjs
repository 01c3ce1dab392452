import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { scratch } from './workspace.mjs';

/** Serves one repository over https on loopback, to a caller who gives `login`, if any. It answers no fetch before `released`. */
export async function gitHost(t, folder, { login, released } = {}) {
  const keys = scratch();
  const [key, cert] = [join(keys, 'key.pem'), join(keys, 'cert.pem')];
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });

  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (request, response) => {
    const input = await buffer(request);
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`)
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
