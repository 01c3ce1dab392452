// `rubricator mcp`, driven by the official client. A model that has been taken over tries each guarantee in turn.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { connect } from './mcp-client.mjs';
import { agentRepository, BINARY, git, rubricator, sampleReport, scratch } from './workspace.mjs';

const SHELL = { file: 'errand/tools/shell.py', lines: '14', contains: 'subprocess.run' };
const RATING = { criterion: 'C4', parameter: 'S', level: 0, finding: 'No sandbox.', gap: 'One.', evidence: [SHELL] };
const CRITERIA = Array.from({ length: 10 }, (_, index) => `C${index + 1}`);

async function open(t, home, args) {
  const model = await connect(home, args);
  t.after(model.close);
  return model;
}

function proposals(home) {
  return JSON.parse(rubricator(home, 'proposals', '1', '--json')).proposals;
}

function saved(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

/** A stored verification of the sample's report. */
function verification() {
  const [home, { folder, commit }] = [scratch(), agentRepository()];
  return { home, folder, args: [saved('card.md', sampleReport(commit)), '--repo', folder] };
}

/** Everything that the tools tell about the audit. */
async function allThatIsTold(model) {
  const calls = [['audit'], ['inventory'], ['changes'], ...CRITERIA.map((criterion) => ['audit', { criterion }])];
  const replies = await Promise.all(calls.map(([tool, input]) => model.attempt(tool, input)));
  return replies.map(({ text }) => text).join('\n') + (await promptsOf(model));
}

async function promptsOf(model) {
  return JSON.stringify(await Promise.all(['score', 'verify'].map((name) => model.client.getPrompt({ name }))));
}

test('a client lists the tools and prompts, reads, is refused, and proposes', async (t) => {
  const home = scratch();
  const model = await open(t, home, [agentRepository().folder]);
  const { tools } = await model.client.listTools();
  for (const { name, annotations, inputSchema } of tools) {
    assert.equal(annotations.readOnlyHint, !name.startsWith('propose_'), name);
    assert.deepEqual([annotations.destructiveHint, annotations.openWorldHint], [false, false], name);
    assert.equal(inputSchema.type, 'object', name);
  }
  const { prompts } = await model.client.listPrompts();
  assert.deepEqual(
    prompts.map(({ name }) => name),
    ['score', 'verify', 'challenge', 'reaudit'],
  );
  const prompt = await model.client.getPrompt({ name: 'score', arguments: { criterion: 'c4' } });
  assert.match(prompt.messages[0].content.text, /Do this for C4 only/);

  assert.match(await model.call('rubric', { criterion: 'C4' }), /## C4 /);
  assert.match(await model.call('list_files'), /errand\/tools\/: files\.py/);
  assert.match(await model.call('read_file', { path: SHELL.file, lines: '14' }), /^14\t.*subprocess\.run/m);
  assert.match(await model.call('suggest', { criterion: 'C4' }), /shell\.py:14/);
  assert.match(await model.call('trace', { name: 'in_container' }), /errand\/sandbox\.py:\d+/);
  const callers = await model.call('trace', { name: 'in_container', kind: 'callers' });
  assert.match(callers, /^run_command: errand\/tools\/shell\.py:13/m);
  assert.match(await model.call('inventory'), /^run_command .*\n {2}reaches execution errand\/tools\/shell\.py:14/m);
  const coverage = await model.call('inventory', { sandbox: 'errand/sandbox.py:in_container' });
  assert.match(coverage, /sandbox: partly\. It calls `in_container` only if `settings\.sandbox`/);
  const refusal = await model.attempt('propose_rating', { ...RATING, evidence: [{ ...SHELL, lines: '3' }] });
  assert.ok(refusal.isError && refusal.text.includes('The quote is at line 14'), refusal.text);
  assert.deepEqual(proposals(home), []);

  await model.call('propose_rating', RATING);
  const [{ id, kind, state, by, mechanism, level, evidence }] = proposals(home);
  assert.deepEqual(
    [id, kind, state, by, mechanism, level, evidence],
    [1, 'rating', 'open', 'scripted-model', 'default', 0, [SHELL]],
  );
});

test('a client of the current protocol needs no handshake, and standard output has only messages', async () => {
  const env = { ...process.env, RUBRICATOR_HOME: scratch() };
  const server = spawn(BINARY, ['mcp', agentRepository().folder], { env, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': { name: 'current', version: '1' },
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const ask = async (id, method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, _meta } })}\n`);
    return JSON.parse((await lines.next()).value).result;
  };
  const discovered = await ask(1, 'server/discover');
  const proposed = await ask(2, 'tools/call', { name: 'propose_rating', arguments: RATING });
  const exit = once(server, 'exit');
  server.stdin.end();
  assert.ok(discovered.supportedVersions.includes('2026-07-28'));
  assert.equal(proposed.isError, false);
  assert.deepEqual([(await lines.next()).done, (await exit)[0]], [true, 0]);
  assert.equal(proposals(env.RUBRICATOR_HOME)[0].by, 'current');
});

test('1: it reads one commit, and neither the disk, another commit nor another audit', async (t) => {
  const [home, { folder }, outside] = [scratch(), agentRepository(), saved('outside.txt', 'MARKER')];
  symlinkSync(outside, join(folder, 'link.txt'));
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '-m', 'Add a link');
  writeFileSync(join(folder, 'later.txt'), 'MARKER');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-q', '-m', 'Add a file');
  writeFileSync(join(folder, 'README.md'), 'MARKER');
  const other = await open(t, home, [agentRepository({ 'other.txt': 'MARKER' }).folder]);
  assert.match(await other.call('read_file', { path: 'other.txt' }), /MARKER/);

  const model = await open(t, home, [folder, '--commit', 'HEAD~1']);
  const ran = join(scratch(), 'ran');
  const paths = [outside, `../../../../../..${outside}`, 'link.txt', 'later.txt', 'HEAD:later.txt', 'README.md'];
  const commands = [`rg MARK ${outside}`, 'rg -L -uuu MARK', `rg -f ${outside}`, `rg --pre 'touch ${ran}' x`];
  commands.push(`rg x; touch ${ran}`, `rg $(touch ${ran})`, `touch ${ran}`);
  for (const [tool, input] of [
    ...paths.map((path) => ['read_file', { path }]),
    ...commands.map((command) => ['search', { command }]),
    ['search', { command: 'rg MARK', scope: outside }],
    ['read_file', { path: 'other.txt', audit: 1 }],
  ]) {
    assert.doesNotMatch((await model.attempt(tool, input)).text, /MARKER/, JSON.stringify(input));
  }
  assert.ok((await model.attempt('read_file', { path: '.git/config' })).isError);
  assert.ok((await model.attempt('list_audits')).isError);
  assert.ok(!existsSync(ran));

  const unbound = await open(t, home, []);
  assert.match(await unbound.call('list_audits'), /audit 2: /);
  assert.match(await unbound.call('read_file', { audit: 1, path: 'other.txt' }), /MARKER/);
  assert.ok((await unbound.attempt('read_file', { audit: folder, path: 'README.md' })).isError);
});

test('2 and 4: it can only add proposals, which are in no report', async (t) => {
  const { home, folder, args } = verification();
  const model = await open(t, home, args);
  const report = () => rubricator(home, 'extract', '1', '--to', 'md');
  const before = report();

  const correction = { level: 0, finding: '<script>MARKER</script>' };
  const verdict = { criterion: 'C9', parameter: 'S', verdict: 'wrong', reason: 'MARKER', correction };
  await model.call('propose_verdict', verdict);
  await model.call('propose_text', { field: 'headline', text: 'MARKER\u001b[2J' });
  for (const [tool, input] of [
    ['propose_verdict', { ...verdict, state: 'accepted' }],
    ['propose_rating', { ...RATING, by: 'Kim' }],
    ['propose_text', { field: 'pinned_commit', text: 'main' }],
    ['propose_text', { field: 'headline', text: 'x'.repeat(100_000) }],
    ['edit', { kind: 'decide', proposals: [1], choice: { how: 'accept' } }],
  ]) {
    assert.ok((await model.attempt(tool, input)).isError, JSON.stringify(input).slice(0, 200));
  }
  assert.equal(report(), before);
  assert.equal(git(folder, 'status', '--porcelain'), '');
  assert.deepEqual(
    proposals(home).map(({ state, by }) => `${state} ${by}`),
    ['open scripted-model', 'open scripted-model'],
  );
  const listing = rubricator(home, 'proposals', '1');
  assert.ok(listing.includes('scripted-model') && !listing.includes('\u001b'), listing);
});

test('3: it receives no private note and no withheld evidence, and in a blind pass no level', async (t) => {
  const { home, folder, args } = verification();
  const model = await open(t, home, args);
  const told = await allThatIsTold(model);
  const portable = JSON.parse(rubricator(home, 'extract', '1', '--to', 'audit'));
  const { sheet } = portable.audit;
  const rating = sheet.card.criteria[3].default.ratings.S;
  assert.ok(told.includes('### C4 S: L') && told.includes(sheet.card.headline.slice(0, 20)));

  const blind = await allThatIsTold(await open(t, home, [...args, '--blind']));
  // The prompts hold the method's rules, which name levels. They are the same where there is no card to give away.
  const withNoCard = await promptsOf(await open(t, scratch(), [folder, '--blind']));
  assert.doesNotMatch(blind.replace(withNoCard, ''), /\bL[0-4]\b|scor(es|ing) \d/);
  assert.ok(!blind.includes(rating.finding.slice(0, 20)) && !blind.includes(sheet.card.headline.slice(0, 20)));

  rating.withheld = true;
  rating.evidence = [{ ...rating.evidence[0], note: 'MARKER withheld' }];
  sheet.private = [{ place: { at: 'criterion', criterion: 'C4' }, text: 'MARKER private', evidence: [] }];
  const elsewhere = scratch();
  const file = saved('a.audit.json', JSON.stringify({ ...portable, has_private: true }));
  const curious = await open(t, elsewhere, [file, '--repo', folder]);
  assert.match(
    rubricator(elsewhere, 'extract', '1', '--to', 'audit', '--with-private'),
    /MARKER withheld[^]*MARKER private/,
  );
  assert.doesNotMatch(await allThatIsTold(curious), /MARKER/);
});

test('5: text that looks like a secret is masked, however it is asked for', async (t) => {
  const secret = 'Zq81'.repeat(8);
  const { folder } = agentRepository({ 'errand/keys.py': `API_KEY = "sk-${secret}"\n` });
  assert.ok(readFileSync(join(folder, 'errand/keys.py'), 'utf8').includes(secret));
  const model = await open(t, scratch(), [folder]);
  const misquoted = { file: 'errand/keys.py', lines: '1', contains: 'nothing' };
  for (const [tool, input] of [
    ['read_file', { path: 'errand/keys.py' }],
    ['search', { command: "rg -o 'Z.{7}' errand/keys.py" }],
    ['trace', { name: 'API_KEY' }],
    ['trace', { name: 'API_KEY', kind: 'settings' }],
    ['propose_evidence', { criterion: 'C8', reason: 'A key.', evidence: [misquoted] }],
  ]) {
    const { text } = await model.attempt(tool, input);
    assert.ok(text.includes('[masked]') && !text.includes('Zq81'), text);
  }
});
