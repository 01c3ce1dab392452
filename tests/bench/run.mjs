// `make bench`: every measurement beside its baseline, as one Markdown table.
import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { RELEASE } from './paths.mjs';
import { measureWindow } from './window.mjs';

const [clone, commit, card, cards, clones] = process.argv.slice(2);

function measureCore(...args) {
  const output = execFileSync(join(RELEASE, 'examples/bench-core'), args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

function print({ work, ours, baseline, unit, atMost }) {
  const figure = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  const ratio = ours / baseline;
  console.log(
    `| ${work} | ${figure(ours)} | ${figure(baseline)} | ${ratio.toFixed(2)} | ${atMost.toFixed(2)} | ${ratio <= atMost ? 'yes' : '**no**'} |`,
  );
}

const [{ textBytes, files }, ...rows] = measureCore(
  'against-ripgrep',
  join(RELEASE, 'rubricator'),
  clone,
  commit,
  card,
);
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB. ${files} files, ${Math.round(textBytes / 1e6)} MB of text.\n`,
);
console.log('| Work | Ours | Baseline | Ratio | Wanted, at most | Met |\n|---|---|---|---|---|---|');
rows.forEach(print);
for await (const row of measureWindow(resolve(clone), commit, textBytes)) print(row);
measureCore('scaling').forEach(print);
measureCore('extremes').forEach(print);
measureCore('programme', join(RELEASE, 'rubricator'), ...(cards && clones ? [cards, clones] : [])).forEach(print);
