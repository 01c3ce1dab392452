// Scores `rubricator inventory` against the labelled tools. Usage: node score.mjs BINARY CLONES [FOLDER]
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [binary, clones, labels = join(import.meta.dirname, 'labels')] = process.argv.slice(2);
/** A tool under another name still counts, if it is declared this near to the labelled line. */
const SLACK = 2;

const squeezed = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, '');

function isSame(tool, label) {
  const isNear = (place) => place.file === tool.file && Math.abs(place.line - tool.line) <= SLACK;
  return squeezed(tool.name) === squeezed(label.name) || label.places.some(isNear);
}

function readLabels(file) {
  const [heading, ...rows] = readFileSync(file, 'utf8').trim().split('\n');
  const [, repository, commit] = heading.split(' ');
  const place = (written) => ({ file: written.replace(/:\d+$/, ''), line: Number(written.split(':').at(-1)) });
  const tools = rows
    .map((row) => row.split('\t'))
    .map(([name, places, certainty]) => ({ name, places: places.split(',').map(place), isSure: certainty === 'sure' }));
  return { repository, commit, tools };
}

console.log('| Repository | Labelled | Found | Listed | False |\n|---|---|---|---|---|');
for (const file of readdirSync(labels).sort()) {
  const { repository, commit, tools } = readLabels(join(labels, file));
  const folder = join(clones, repository.replace('/', '+'));
  const clone = [join(folder, 'repo'), folder].find(existsSync);
  if (!clone) {
    console.error(`${folder} is missing, so ${repository} is left out.`);
    continue;
  }
  const output = execFileSync(binary, ['inventory', clone, '--commit', commit, '--json'], { maxBuffer: 1 << 28 });
  const listed = JSON.parse(output).tools;
  const sure = tools.filter((label) => label.isSure);
  const found = sure.filter((label) => listed.some((tool) => isSame(tool, label)));
  const wrong = listed.filter((tool) => !tools.some((label) => isSame(tool, label)));
  console.log(`| ${repository} | ${sure.length} | ${found.length} | ${listed.length} | ${wrong.length} |`);
}
